#include "stream/delta/script_writer.hpp"

#include <algorithm>
#include <bit>

namespace cairn::stream::delta {

void ScriptWriter::copy(std::size_t from, std::size_t size) {
    if (size == 0) return;
    seek(from);
    add(Step::copy, size);
    position_ += size;
}

void ScriptWriter::change(std::size_t from, Bytes before, Bytes after) {
    if (after.empty()) return;
    seek(from);
    add(Step::add, after.size());
    position_ += after.size();
    std::ranges::transform(after, before, data.extend(after.size()), difference);
}

void ScriptWriter::insert(Bytes bytes) {
    if (bytes.empty()) return;
    add(Step::insert, bytes.size());
    data.append(bytes);
}

void ScriptWriter::recode(std::span<const std::byte> new_codes) {
    flush();
    write(Control::recode);
    append_varint(script, new_codes.size());
    std::ranges::transform(new_codes, same_codes(), script.extend(new_codes.size()), difference);
}

void ScriptWriter::end_recoding() {
    flush();
    write(Control::end_recode);
}

void ScriptWriter::flush() {
    if (pending_size_ == 0) return;
    write(pending_, count_in_values(pending_size_, pending_width_));
    pending_size_ = 0;
}

std::uint64_t ScriptWriter::count_in_values(std::size_t size, std::size_t preferred_width) {
    const std::size_t width = size % preferred_width == 0 ? preferred_width : 1;
    if (width != width_) write(Step::control, static_cast<std::uint64_t>(std::countr_zero(width)));
    width_ = width;
    return size / width;
}

void ScriptWriter::add(Step step, std::size_t size) {
    if (step != pending_) flush();
    pending_ = step;
    pending_size_ += size;
    pending_width_ = preferred_width_;
}

void ScriptWriter::seek(std::size_t position) {
    if (position == position_) return;
    flush();
    const bool is_back = position < position_;
    const std::uint64_t distance =
        count_in_values(is_back ? position_ - position : position - position_, preferred_width_);
    write(Control::seek);
    append_varint(script, distance * 2 - (is_back ? 1 : 0));
    position_ = position;
}

void ScriptWriter::write(Step step, std::uint64_t number) {
    append_varint(script, number << step_bits | static_cast<std::uint64_t>(step));
}

void ScriptWriter::write(Control control) { write(Step::control, static_cast<std::uint64_t>(control)); }

} // namespace cairn::stream::delta
