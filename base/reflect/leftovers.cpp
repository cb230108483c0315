#include <cairn/detail/reflect/state/matching.hpp>

#include "core/nearest_name.hpp"
#include "schema/reading_rules.hpp"

#include <algorithm>
#include <map>

// Records with unknown and repeated ids, for a caller who asked to hear of them.
namespace cairn::detail {
namespace {

Error why_left_over(const StructInfo& info, std::span<const std::string_view> found, std::string_view id) {
    core::NearestName nearest(id);
    for (std::size_t field = 0; field < info.fields.size(); ++field) {
        const FieldKey& key = info.fields[field];
        if (key.holds_unknown) continue;
        if (id == key.id() || info.was_called(field, id)) return schema::repeated_id(found[field]);
        nearest.offer(key.id());
    }
    return schema::unknown_id(id, nearest.name());
}

} // namespace

bool check_leftovers(Decoder& decoder, const StructInfo& info, Bytes records, std::span<const std::string_view> found,
                     const Location& location) {
    if (decoder.options.unknown_ids == UnknownIds::ignore) return true;
    std::map<std::string_view, std::size_t> occurrences;
    for (std::size_t position = 0; !records.empty() && !decoder.report.has_failed(); ++position) {
        const std::string_view id = take_entry(records).id;
        const std::size_t earlier = occurrences[id]++;
        const auto is_this = [&](std::string_view taken) { return taken.data() == id.data(); };
        if (is_reserved(id) || std::ranges::any_of(found, is_this)) continue;
        if (info.is_retired(id)) {
            decoder.report.notify_once(NoticeCode::unknown_id, {&location, id}, std::string(schema::retired_id_text));
        } else {
            const RecordPath step{{{std::string(id), id.empty() ? position : earlier}}};
            decoder.report.left_over(location, why_left_over(info, found, id).with_path(step));
        }
    }
    return !decoder.report.has_failed();
}

bool check_beside_value(Decoder& decoder, Bytes records, const Location& location) {
    if (decoder.options.unknown_ids == UnknownIds::ignore) return true;
    static constexpr std::array keys{FieldKey(FieldInfo{{value_id}})};
    std::array<std::string_view, 1> found;
    for (Bytes rest = records; found[0] != value_id;) found[0] = take_entry(rest).id;
    return check_leftovers(decoder, {keys}, records, found, location);
}

} // namespace cairn::detail
