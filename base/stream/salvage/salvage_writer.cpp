#include "stream/salvage/salvage_writer.hpp"

#include <cairn/detail/access.hpp>

#include "stream/extent.hpp"

namespace cairn::stream {
namespace {

/// What a record counts against the budget, beside its id and its value.
constexpr std::uint64_t record_cost = 64;

constexpr Fault displaced{"its position depends on a lost record"};

} // namespace

void SalvageWriter::Level::count(std::string_view record_id, std::uint64_t records) {
    position += records;
    if (record_id.empty()) return;
    if (record_id != detail::type_id) is_past_version = true;
    if (record_id != detail::type_id && !detail::is_version(record_id)) is_past_base_versions = true;
    new_ids += record_id;
    new_ids += '\0';
}

RecordPath::Step SalvageWriter::Level::next_step(std::string_view record_id) {
    if (record_id.empty()) return {{}, static_cast<std::size_t>(position)};
    for (std::string_view rest = new_ids; !rest.empty();) {
        const std::string_view new_id = rest.substr(0, rest.find('\0'));
        ++id_counts[std::string(new_id)];
        rest.remove_prefix(new_id.size() + 1);
    }
    new_ids.clear();
    const auto earlier = id_counts.find(record_id);
    return {std::string(record_id), earlier != id_counts.end() ? earlier->second : 0};
}

void SalvageWriter::Level::leave_out(std::string_view record_id, std::optional<Type> record_type,
                                     std::uint64_t records) {
    const Type stand_in = record_type && is_container(*record_type) ? *record_type : Type::null;
    Hole& hole = holes.try_emplace(std::string(record_id), Hole{stand_in}).first->second;
    if (hole.stand_in != stand_in) hole.stand_in = Type::null;
    hole.count += records;
    has_loss = true;
    if (record_id == detail::version_id) may_have_lost_version = true;
    if (record_id.starts_with(detail::base_version_prefix)) may_have_lost_base_version = true;
    has_lost_named_record = has_lost_named_record || !record_id.empty();
    count(record_id, records);
}

bool SalvageWriter::Level::has_version_hole() const {
    return std::ranges::any_of(holes, [](const auto& hole) { return detail::is_version(hole.first); });
}

SalvageWriter::SalvageWriter(const LoadOptions& options, LostValues lost_values, std::uint64_t budget)
    : writer_(options.limits, options.memory), output_(detail::Access::output(writer_)), lost_values_(lost_values),
      budget_(std::min(budget, options.limits.expanded_bytes)) {
    levels_.push_back({.is_written = true});
}

bool SalvageWriter::can_place(const Level& level, std::string_view id) const {
    if (id.empty() && level.has_lost_named_record) return false;
    const auto hole = level.holes.find(id);
    if (hole == level.holes.end()) return true;
    if (hole->second.stand_in == Type::null && lost_values_ == LostValues::end_array) return false;
    return spent_ + hole->second.count * record_cost <= budget_;
}

void SalvageWriter::mark_lost_version(Level& level) {
    const bool is_own = std::exchange(level.may_have_lost_version, false);
    if (!std::exchange(level.may_have_lost_base_version, false) && !is_own) return;
    output_.copy(is_own ? detail::version_id : detail::base_version_prefix, {Type::null});
    level.has_lost_named_record = true;
}

void SalvageWriter::fill_holes(Level& level, std::string_view id) {
    if (id == detail::version_id) level.may_have_lost_version = false;
    if (!id.empty() && id != detail::type_id) mark_lost_version(level);
    if (level.holes.empty()) return;
    if (!id.empty() && !level.has_lost_unknown_records && can_place(level, {})) fill_hole(level, {});
    fill_hole(level, id);
}

void SalvageWriter::fill_hole(Level& level, std::string_view id) {
    const auto hole = level.holes.find(id);
    if (hole == level.holes.end()) return;
    const auto [type, count] = hole->second;
    spent_ += count * record_cost;
    for (std::uint64_t left = count; left > 0 && !output_.has_failed(); --left) {
        if (type == Type::null) {
            output_.copy(id, {Type::null});
        } else if (output_.open(id, type)) {
            output_.close();
        }
    }
    level.holes.erase(hole);
}

void SalvageWriter::write_open_levels() {
    if (levels_.back().is_written) return;
    for (std::size_t depth = 1; depth < levels_.size(); ++depth) {
        Level& level = levels_[depth];
        if (level.is_written) continue;
        fill_holes(levels_[depth - 1], level.id);
        output_.open(level.id, level.type);
        level.is_written = true;
    }
}

void SalvageWriter::put(std::string_view id, const detail::Value& value) {
    spent_ += record_cost + id.size() + value.bytes.size();
    if (displaced_depth_ != 0) return;
    if (!can_place(levels_.back(), id)) {
        lose(id, std::nullopt, displaced);
        return;
    }
    write_open_levels();
    fill_holes(levels_.back(), id);
    output_.copy(id, value);
    levels_.back().count(id, 1);
}

void SalvageWriter::open(std::string_view id, Type type) {
    spent_ += record_cost + id.size();
    if (displaced_depth_ == 0 && can_place(levels_.back(), id)) {
        levels_.push_back({std::string(id), type});
        return;
    }
    lose(id, std::nullopt, displaced);
    ++displaced_depth_;
}

void SalvageWriter::close() {
    if (displaced_depth_ != 0) {
        --displaced_depth_;
        return;
    }
    if (!levels_.back().has_loss) write_open_levels();
    if (levels_.back().is_written && levels_.back().has_version_hole()) mark_lost_version(levels_.back());
    const Level closed = std::move(levels_.back());
    levels_.pop_back();
    if (closed.is_written) {
        output_.close();
        levels_.back().count(closed.id, 1);
    } else {
        levels_.back().leave_out(closed.id, closed.type, 1);
    }
}

RecordPath SalvageWriter::open_path() {
    RecordPath path;
    path.steps.reserve(levels_.size());
    for (std::size_t depth = 1; depth < levels_.size(); ++depth)
        path.steps.push_back(levels_[depth - 1].next_step(levels_[depth].id));
    return path;
}

void SalvageWriter::lose(std::string_view id, std::optional<Type> type, const Fault& fault, std::uint64_t count) {
    spent_ += record_cost;
    if (displaced_depth_ != 0 || count == 0) return;
    Loss loss{.path = open_path(), .count = count};
    loss.path.steps.push_back(levels_.back().next_step(id));
    loss.last = loss.path;
    loss.last.steps.back().index += static_cast<std::size_t>(count - 1);
    report(std::move(loss), fault);
    levels_.back().leave_out(id, type, count);
}

void SalvageWriter::lose_unknown(const Fault& fault, std::uint64_t count) {
    spent_ += record_cost;
    if (displaced_depth_ != 0) return;
    const RecordPath path = open_path();
    report({.path = path, .last = path, .is_partial = true}, fault);
    levels_.back().has_loss = true;
    levels_.back().has_lost_unknown_records = true;
    if (!levels_.back().is_past_version) {
        levels_.back().may_have_lost_version = true;
    } else if (!levels_.back().is_past_base_versions) {
        levels_.back().may_have_lost_base_version = true;
    }
    if (count != 0) levels_.back().leave_out({}, std::nullopt, count);
}

void SalvageWriter::report(Loss loss, const Fault& fault) {
    if (output_.has_failed()) return;
    std::string pattern = loss.path.pattern();
    const std::size_t size = pattern.size() + fault.cause.size() + loss.path.steps.size() * sizeof(RecordPath::Step);
    spent_ += pattern.size();
    const auto [number, is_new] = loss_numbers_.try_emplace(
        {std::move(pattern), std::string(fault.cause), fault.line, loss.is_partial}, losses_.size());
    if (!is_new) {
        losses_[number->second].last = std::move(loss.last);
        losses_[number->second].count += loss.count;
        return;
    }
    // An estimate: the loss with its two paths, its key in the map, and the vector's spare room.
    loss_bytes_ += 2 * sizeof(Loss) + 3 * size;
    if (loss_bytes_ > output_.limits().memory_bytes) output_.fail(too_much_memory(output_.limits()));
    loss.cause = fault.cause;
    loss.line = fault.line;
    losses_.push_back(std::move(loss));
}

std::optional<Error> SalvageWriter::failure() const {
    return output_.has_failed() ? std::optional(output_.stream().error()) : std::nullopt;
}

Result<Salvaged> SalvageWriter::finish() {
    const bool is_empty = output_.stream().value_or(Bytes()).size() <= 1;
    if (!is_empty && levels_.front().has_version_hole()) mark_lost_version(levels_.front());
    return writer_.finish().transform([&](Block block) { return Salvaged{std::move(block), std::move(losses_)}; });
}

} // namespace cairn::stream

namespace cairn {

std::string Loss::message() const {
    std::string text;
    if (is_partial) text = path.steps.empty() ? "some records at the top level" : "some records in ";
    if (!path.steps.empty()) text += path.text();
    if (last != path) text += " to " + last.text() + " (" + std::to_string(count) + " in all)";
    if (line != 0) text += ", on line " + std::to_string(line);
    return printable(text + ": " + cause);
}

} // namespace cairn
