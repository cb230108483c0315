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

    /// A result whose value is never moved: `fill` gets the `std::optional<T>` that holds it, and returns a `Status`.
    template <class T, class Fill>
    static Result<T> in_place(Fill&& fill) {
        return Result<T>(std::in_place, std::forward<Fill>(fill));
    }

    /// The parts of an `UnknownRecords`. An `UnknownObject` has one as its records.
    static auto& records(auto& unknown) { return unknown.records_; }
    static auto& pointers(auto& unknown) { return unknown.pointers_; }
    /// The part of a `Catalogue` that needs no template.
    static const auto& definitions(const auto& catalogue) { return catalogue.definitions_; }
    /// The number in an `AutoKey`.
    static std::uint32_t& number(const auto& key) { return key.number_; }
    static std::uint32_t generation(const auto& key) { return key.generation_; }

    static Block block(Buffer storage, Bytes stream) {
        Block block;
        block.storage_ = std::move(storage);
        block.stream_ = stream;
        return block;
    }

    /// What the block's records know of where they came from.
    static Scope& scope(Block& block) {
        if (!block.scope_) block.scope_ = std::make_unique<Scope>();
        return *block.scope_;
    }

    /// Whether it was read from XML or JSON, which people type.
    static bool is_from_text(const Record& record) {
        const Scope* scope = outermost_scope(record);
        return scope != nullptr && scope->text != nullptr;
    }

    /// Null unless it was read from JSON.
    static const JsonOrigin* json_origin(const Record& record) {
        const Scope* scope = outermost_scope(record);
        return scope != nullptr ? scope->json.get() : nullptr;
    }

    static const Scope* outermost_scope(const Record& record) {
        const Scope* scope = record.origin_.scope;
        return scope != nullptr && scope->array ? outermost_scope(*scope->array) : scope;
    }

    /// Where the stream of that scope starts.
    static const std::byte* outermost_root(const Record& record) {
        const Scope* scope = record.origin_.scope;
        return scope != nullptr && scope->array ? outermost_root(*scope->array) : record.origin_.root;
    }

    static const auto& library(const auto& content) { return *content.library_; }
    static const auto& model(const auto& schema) { return *schema.model_; }
};

inline Value value_of(const Record& record) { return {record.type(), record.bytes()}; }

} // namespace cairn::detail
