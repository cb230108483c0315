#pragma once

#include "backend/json/json_parser.hpp"

#include <string>
#include <vector>

namespace cairn::backend {

/// Turns JSON's tokens into the records that they are stored as. The first is the root, which is always a list.
class JsonRecords : public JsonHandler {
public:
    explicit JsonRecords(const Limits& limits) : limits_(limits) {}

    Status token(const JsonToken& token) final;
    void comment(std::string_view /*text*/) override {}
    void line_ends() override {}

protected:
    /// `value` is an object, an array or a whole value, with the line of its key. Each needs its `end_record`.
    virtual Status start_record(std::string_view id, const JsonToken& value) = 0;
    virtual Status end_record(bool is_container) = 0;

private:
    Status start_value(JsonToken value);
    /// A list that the text doesn't have, and that ends with the value inside it.
    Status start_holder(std::string_view id, std::size_t line);
    /// The holder for a key that can't be an id, with that key in it.
    Status start_member(std::size_t line);
    Status add_leaf(std::string_view id, const JsonToken& value);
    Status start_container(std::string_view id, const JsonToken& value, bool is_holder);
    Status end_container();
    Status end_holders();

    const Limits& limits_;
    /// For each open record, whether it is a holder.
    std::vector<bool> open_;
    std::string key_;
    bool is_key_an_id_ = false;
    /// 0 where no key is waiting for its value.
    std::size_t key_line_ = 0;
};

} // namespace cairn::backend
