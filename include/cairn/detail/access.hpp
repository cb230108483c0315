#pragma once

#include <cairn/writer.hpp>

namespace cairn::detail {

/// The library's own way into the stream's classes. The caller vouches that the bytes are valid.
struct Access {
    static Output& output(Writer& writer) { return writer.output_; }

    static View view(Bytes stream, const Scope* scope = nullptr) { return {stream, {stream.data(), scope}}; }

    /// A record that is its own root.
    static Record record(const Value& value, const Scope* scope = nullptr) {
        return {{}, value, {value.bytes.data(), scope}};
    }

    /// A list as a record, for its place in errors.
    static Record as_record(View view) {
        return {text_of(view.bytes_.first(0)), {Type::list, view.bytes_}, view.origin_};
    }

    /// The parts of an `UnknownRecords`.
    static auto& records(auto& unknown) { return unknown.records_; }
    static auto& may_hold_pointers(auto& unknown) { return unknown.may_hold_pointers_; }

    static Block block(Buffer storage, Bytes stream) {
        Block block;
        block.storage_ = std::move(storage);
        block.stream_ = stream;
        return block;
    }

    static void name_file(Block& block, const std::string& file) {
        if (!file.empty()) block.scope_ = std::make_unique<Scope>(Scope{.file = file});
    }
};

inline Value value_of(const Record& record) { return {record.type(), record.bytes()}; }

} // namespace cairn::detail
