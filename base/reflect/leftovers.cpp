#include <cairn/detail/reflect/state/matching.hpp>

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "schema/reading_rules.hpp"
#include "stream/conversions.hpp"

#include <algorithm>
#include <set>

// The records that no field of a struct takes. Each is an error if it shows a loss, and otherwise a notice.
namespace cairn::detail {
namespace {

/// The types of the fields that a record may have been saved from. Numbers count as one type whatever their width.
TypeSet types_like(const Entry& record, bool is_json) {
    constexpr TypeSet integers = set_of(Type::u_int8, Type::s_int8, Type::u_int16, Type::s_int16, Type::u_int32,
                                        Type::s_int32, Type::u_int64, Type::s_int64);
    constexpr TypeSet reals = set_of(Type::float32, Type::float64);
    if (stream::is_integer(record.type)) return is_json ? integers | reals : integers;
    if (stream::is_real(record.type)) return is_json ? reals | time_types : reals;
    if (record.type == Type::string && is_json) {
        const TypeSet texts = set_of(Type::string, Type::character, Type::blob) | time_types;
        return stream::names_a_real(text_of(record.value().bytes)) ? texts | reals : texts;
    }
    // The classic form has an array as a list without ids.
    if (record.type == Type::list && (record.bytes.size() == 1 || record.bytes[1] == std::byte{0}))
        return set_of(Type::list, Type::array);
    return set_of(record.type);
}

/// Whether it is what the caller asked to load, or is held by that with no struct in between. Shared objects count too.
bool is_at_top(const Location& location) {
    const bool is_field = !location.id.empty() && location.index != Location::map_key && !has_meaning(location.id);
    const bool is_entry_value = location.id == stream::entry_value_id && location.parent->parent != nullptr;
    return (!is_field || is_entry_value) && (location.parent == nullptr || is_at_top(*location.parent));
}

/// `member` may be empty.
std::string remedy_for(std::string_view id, std::string_view member, bool is_json) {
    const auto is_in_name = [](char c) { return c == '_' || core::is_letter(c) || core::is_digit(c); };
    const bool is_name = !member.empty() && std::ranges::all_of(member, is_in_name);
    const std::string old = core::quoted(id);
    return "if the field was renamed, write CAIRN_FORMERLY(" + std::string(is_name ? member : "its_member") + ", " +
           old + ") in its struct's macro, or if it was removed, add CAIRN_RETIRED(" + old + ')' +
           (is_json ? "; to read only some of another tool's JSON, add CAIRN_IGNORE_UNKNOWN" : "");
}

Error nothing_taken(std::string_view first_id) {
    return {ErrorCode::wrong_type, "no field takes any of its records, such as " + core::quoted(first_id) +
                                       ", so it seems to be another struct's; if the fields were all renamed or "
                                       "removed, say so with CAIRN_FORMERLY or CAIRN_RETIRED"};
}

enum class EntryKind : std::uint8_t { records, columns };

/// Where a record stands among those that the fields took.
struct Position {
    /// Among all the records but comments and reserved ones.
    std::size_t index = 0;
    /// The field after the one that took the nearest earlier record.
    std::size_t field_after_previous = 0;
    /// The field that took the nearest later record, or else the number of fields.
    std::size_t next_field = 0;
};

class Leftovers {
public:
    Leftovers(Decoder& decoder, const StructInfo& info, Bytes records, std::span<const std::string_view> found,
              const Location& location, EntryKind entry_kind)
        : decoder_(decoder), info_(info), records_(records), found_(found), location_(location),
          entry_kind_(entry_kind) {}

    /// The error for the first that can't be passed over. Its path starts inside the list.
    std::optional<Error> find_loss() {
        std::optional<Error> loss;
        bool is_any_known = false;
        std::string_view first_unknown;
        Position position;
        bool is_after_leftover = false;
        for (Bytes rest = records_; !rest.empty();) {
            const Entry record = take_entry(rest);
            if (is_comment(record.id)) continue;
            if (is_reserved(record.id)) {
                if (!is_first(record.id)) return at(record, schema::repeated_id(record.id));
                continue;
            }
            if (const std::optional<std::size_t> field = field_that_took(record, position.field_after_previous)) {
                position.field_after_previous = *field + 1;
                is_after_leftover = false;
                is_any_known = true;
            } else {
                if (!std::exchange(is_after_leftover, true)) position.next_field = next_field_in(rest);
                if (info_.is_retired(record.id)) is_any_known = true;
                if (leftover_count_++ == 0) first_unknown = record.id;
                if (!loss) loss = loss_shown_by(record, position);
            }
            ++position.index;
        }
        // A lone record has an error of its own that says more.
        const bool is_other_struct = !is_any_known && leftover_count_ > (loss ? 1 : 0) && is_at_top(location_) &&
                                     !info_.ignores_unknown && is_any_missing() && !seen_ids_.contains(base_id);
        return is_other_struct ? nothing_taken(first_unknown) : loss;
    }

    /// Call it once `find_loss` has found none.
    void give_notices() {
        if (leftover_count_ == 0 || info_.ignores_unknown) return;
        const std::string_view text =
            keeps_unknown() ? "unknown id, which is kept" : "unknown id, which is passed over";
        std::size_t next_field = 0;
        Bytes rest = records_;
        for (std::size_t index = 0; !rest.empty(); ++index) {
            const Entry record = take_entry(rest);
            if (const std::optional<std::size_t> field = field_that_took(record, next_field)) {
                next_field = *field + 1;
            } else if (info_.is_retired(record.id)) {
                if (refuses_all())
                    decoder_.report.notify_once(NoticeCode::unknown_id, {&location_, record.id},
                                                schema::retired_id_text);
            } else if (!is_reserved(record.id) && !is_comment(record.id) && !info_.field_called(record.id)) {
                decoder_.report.notify_once(NoticeCode::unknown_id, {&location_, record.id, index}, text);
            }
        }
    }

private:
    std::optional<Error> loss_shown_by(const Entry& record, const Position& position) {
        if (info_.is_retired(record.id)) return std::nullopt;
        if (const std::optional<std::size_t> field = info_.field_called(record.id)) {
            const Entry taken = entry_with_id(found_[*field]);
            if (schema::agree_under_two_ids(taken, record)) return std::nullopt;
            return at(record, schema::repeated_id(record.id, taken.id));
        }
        const bool is_repeat = !record.id.empty() && !is_first(record.id);
        if (record.id == base_id) return at(record, schema::base_outside_content());
        if (info_.ignores_unknown) return std::nullopt;
        if (refuses_all()) return at(record, schema::unknown_id(record.id, nearest_field(record.id)));
        if (const FieldKey* field = missing_field_like(record.id)) return at(record, slip_of(record, *field));
        if (const FieldKey* field = missing_field_at(record, position)) return at(record, in_place_of(record, *field));
        if (is_repeat && !keeps_unknown()) return at(record, schema::repeated_id(record.id));
        return std::nullopt;
    }

    [[nodiscard]] Error slip_of(const Entry& record, const FieldKey& field) const {
        return {ErrorCode::unknown_name,
                "unknown id" + schema::suggestion(field.id()) + " Or " + remedy_for(record.id, field.id(), false)};
    }

    /// It names no member in the remedy if another missing field could be the renamed one just as well.
    [[nodiscard]] Error in_place_of(const Entry& record, const FieldKey& field) const {
        const std::string name = core::quoted(field.id());
        if (record.id.empty()) return {ErrorCode::unknown_name, "has no id, and stands in the place of " + name};
        std::string others;
        for (std::size_t other = 0; other < found_.size(); ++other) {
            if (&info_.fields[other] == &field || !could_take(other, record)) continue;
            others += (others.empty() ? " (also missing: " : ", ") + core::quoted(info_.fields[other].id());
        }
        const std::string remedy = remedy_for(record.id, others.empty() ? field.id() : "", decoder_.json != nullptr);
        if (!others.empty()) others += ')';
        return {ErrorCode::unknown_name, "unknown id in the place of the missing " + name + others + "; " + remedy};
    }

    /// Whether the field is missing, and has the record's type. A column's kind doesn't always tell its values' types.
    [[nodiscard]] bool could_take(std::size_t field, const Entry& record) const {
        return is_missing(field) && (entry_kind_ == EntryKind::columns ||
                                     (info_.fields[field].types & types_like(record, decoder_.json != nullptr)) != 0);
    }

    /// Null if the id is no slip away from that of a missing field.
    [[nodiscard]] const FieldKey* missing_field_like(std::string_view id) const {
        for (std::size_t field = 0; field < found_.size() && !id.empty(); ++field) {
            if (!is_missing(field)) continue;
            const auto is_near = [&](const char* former) { return former != nullptr && core::is_slip(id, former); };
            const bool is_near_former = info_.with_former_ids != nullptr &&
                                        std::ranges::any_of(info_.with_former_ids[field].ids.former, is_near);
            if (is_near_former || core::is_slip(id, info_.fields[field].id())) return &info_.fields[field];
        }
        return nullptr;
    }

    /// A missing field of the record's type that has the same index, or lies in the gap on either side of it. Else
    /// null.
    [[nodiscard]] const FieldKey* missing_field_at(const Entry& record, const Position& position) const {
        const auto fits = [&](std::size_t field) { return could_take(field, record); };
        if (position.index < found_.size() && fits(position.index)) return &info_.fields[position.index];
        for (std::size_t field = position.field_after_previous; field < found_.size() && !is_found(field); ++field) {
            if (fits(field)) return &info_.fields[field];
        }
        for (std::size_t field = position.next_field; field > 0 && !is_found(field - 1); --field) {
            if (fits(field - 1)) return &info_.fields[field - 1];
        }
        return nullptr;
    }

    [[nodiscard]] std::string_view nearest_field(std::string_view id) const {
        core::NearestName nearest(id);
        for (const FieldKey& field : info_.fields) {
            if (!field.holds_unknown) nearest.offer(field.id());
        }
        return nearest.name();
    }

    [[nodiscard]] std::optional<std::size_t> field_that_took(const Entry& record, std::size_t likeliest) const {
        const auto is_this = [&](std::string_view taken) { return taken.data() == record.id.data(); };
        if (likeliest < found_.size() && is_this(found_[likeliest])) return likeliest;
        const auto field = std::ranges::find_if(found_, is_this);
        if (field == found_.end()) return std::nullopt;
        return static_cast<std::size_t>(field - found_.begin());
    }

    [[nodiscard]] std::size_t next_field_in(Bytes records) const {
        while (!records.empty()) {
            if (const std::optional<std::size_t> field = field_that_took(take_entry(records), 0)) return *field;
        }
        return found_.size();
    }

    [[nodiscard]] bool is_found(std::size_t field) const { return found_[field].data() != nullptr; }
    [[nodiscard]] bool is_missing(std::size_t field) const {
        return !is_found(field) && !info_.fields[field].holds_unknown;
    }
    [[nodiscard]] bool is_any_missing() const {
        for (std::size_t field = 0; field < found_.size(); ++field) {
            if (is_missing(field)) return true;
        }
        return false;
    }
    [[nodiscard]] bool keeps_unknown() const { return std::ranges::any_of(info_.fields, &FieldKey::holds_unknown); }
    [[nodiscard]] bool refuses_all() const { return decoder_.options.unknown_ids == UnknownIds::fail; }

    /// Past the limit on memory, the decoder fails.
    bool is_first(std::string_view id) {
        constexpr std::size_t unbudgeted_ids = 1024;
        constexpr std::size_t bytes_of_id = 64;
        if (seen_ids_.size() >= unbudgeted_ids && !decoder_.reserve_memory(location_, 1, bytes_of_id)) return false;
        return seen_ids_.insert(id).second;
    }

    [[nodiscard]] Error at(const Entry& record, const Error& error) const {
        return error.with_path({{stream::step_to(records_.data(), record.start(), record.id)}});
    }

    Decoder& decoder_;
    const StructInfo& info_;
    Bytes records_;
    std::span<const std::string_view> found_;
    const Location& location_;
    EntryKind entry_kind_;
    /// The reserved and the unknown ones.
    std::set<std::string_view> seen_ids_;
    std::size_t leftover_count_ = 0;
};

} // namespace

bool check_leftovers(Decoder& decoder, const StructInfo& info, Bytes records, std::span<const std::string_view> found,
                     const Location& location) {
    if (decoder.options.unknown_ids == UnknownIds::ignore) return true;
    Leftovers leftovers(decoder, info, records, found, location, EntryKind::records);
    if (const std::optional<Error> loss = leftovers.find_loss()) {
        decoder.report.fail(location, *loss);
    } else {
        leftovers.give_notices();
    }
    return !decoder.report.has_failed();
}

bool check_leftover_columns(Decoder& decoder, const StructInfo& info, Bytes fields,
                            std::span<const std::string_view> found, const Location& location) {
    if (decoder.options.unknown_ids == UnknownIds::ignore) return true;
    Leftovers leftovers(decoder, info, fields, found, location, EntryKind::columns);
    if (leftovers.find_loss()) return false;
    leftovers.give_notices();
    return true;
}

bool check_beside_value(Decoder& decoder, Bytes records, const Location& location) {
    static constexpr std::array keys{FieldKey(FieldInfo{{value_id}})};
    std::array<std::string_view, 1> found;
    std::size_t count = 0;
    for (Bytes rest = records; !rest.empty(); ++count) {
        const std::string_view id = take_entry(rest).id;
        if (id == value_id && found[0].empty()) found[0] = id;
    }
    // Nearly always there is only `$type` beside it.
    return count == 2 || check_leftovers(decoder, {keys}, records, found, location);
}

} // namespace cairn::detail
