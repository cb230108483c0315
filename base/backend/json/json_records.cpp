#include "backend/json/json_records.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "stream/stand_ins.hpp"

#include <utility>

namespace cairn::backend {

Status JsonRecords::token(const JsonToken& token) {
    if (token.kind == JsonToken::Kind::end) return end_container().and_then([&] { return end_holders(); });
    if (token.kind != JsonToken::Kind::key) return start_value(token);
    is_key_an_id_ = !stream::needs_member_record(token.text);
    key_.clear();
    key_ += token.text;
    key_line_ = token.line;
    line_ends(); // A comment after a key is that member's, and isn't beside the one before.
    return {};
}

Status JsonRecords::start_value(JsonToken value) {
    using Kind = JsonToken::Kind;
    const bool has_key = key_line_ != 0;
    if (has_key) value.line = std::exchange(key_line_, 0);
    std::string_view id = has_key ? key_ : std::string_view();

    Status started;
    if (open_.empty() && value.kind != Kind::object) {
        started = start_holder({}, value.line);
    } else if (has_key && !is_key_an_id_) {
        started = start_member(value.line);
        id = stream::entry_value_id;
    }
    if (!started) return started;
    if (value.kind == Kind::object || value.kind == Kind::array) return start_container(id, value, false);
    return add_leaf(id, value).and_then([&] { return end_holders(); });
}

Status JsonRecords::start_holder(std::string_view id, std::size_t line) {
    return start_container(id, {JsonToken::Kind::object, {}, line}, true);
}

Status JsonRecords::start_member(std::size_t line) {
    if (Status started = start_holder(detail::member_id, line); !started) return started;
    return add_leaf(stream::entry_key_id, {JsonToken::Kind::string, key_, line});
}

Status JsonRecords::add_leaf(std::string_view id, const JsonToken& value) {
    return start_record(id, value).and_then([&] { return end_record(false); });
}

Status JsonRecords::start_container(std::string_view id, const JsonToken& value, bool is_holder) {
    if (open_.size() > limits_.depth) return stream::too_deep(limits_);
    open_.push_back(is_holder);
    return start_record(id, value);
}

Status JsonRecords::end_container() {
    open_.pop_back();
    return end_record(true);
}

Status JsonRecords::end_holders() { return !open_.empty() && open_.back() ? end_container() : Status(); }

} // namespace cairn::backend
