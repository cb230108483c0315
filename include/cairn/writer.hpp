#pragma once

#include <cairn/block.hpp>
#include <cairn/detail/lossy_types.hpp>
#include <cairn/detail/output.hpp>

#include <concepts>
#include <iterator>

namespace cairn {

/// Builds a stream. Calls can't fail one by one: the first error is kept, and `finish` or `view` returns it.
/// A call without an id adds an anonymous record, which is what an array's elements are.
/// A writer that was finished or moved from is empty, and can be used again.
class CAIRN_API Writer {
public:
    Writer() : Writer(Limits{}) {}
    /// `memory` gives every buffer, and must outlive the writer and its blocks.
    explicit Writer(const Limits& limits, std::pmr::memory_resource* memory = nullptr) : output_(limits, memory) {}
    explicit Writer(std::pmr::memory_resource* memory) : Writer(Limits{}, memory) {}

    /// Adds a `bool`, a `char`, a number, text, `Bytes` (a blob), `nullptr`, a `View` (as a list), the value of a
    /// `Record`, or any type that `cairn::encode` takes.
    template <class T>
    CAIRN_INLINE void put(std::string_view id, const T& value) {
        if (!accepts(id)) return;
        if constexpr (detail::Scalar<T>) {
            output_.scalar(id, value);
        } else if constexpr (std::is_null_pointer_v<T>) {
            output_.record(id, Type::null, 0);
        } else if constexpr (detail::CString<T>) {
            output_.string(id, detail::c_string_text(value));
        } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
            detail::refuse_lost_members<T>();
            output_.string(id, value);
        } else if constexpr (std::is_convertible_v<const T&, Bytes>) {
            detail::refuse_lost_members<T>();
            output_.copy(id, {Type::blob, value});
        } else if constexpr (std::is_same_v<T, View>) {
            output_.copy(id, {Type::list, value.bytes()});
        } else if constexpr (std::is_same_v<T, Record>) {
            output_.copy(id, {value.type(), value.bytes()});
        } else {
            put(id, value, detail::default_save_options());
        }
    }
    template <class T>
    void put(std::string_view id, const T& value, const SaveOptions& options) {
        if (accepts(id)) detail::Reflected<T>::write(output_, id, value, options);
    }
    template <class T>
    void put(const T& value) {
        put({}, value);
    }

    /// Adds a record of a later version's type, from 19 to 254.
    void put_later(std::string_view id, Type type, Bytes value);

    /// Adds a list of the records that `body` writes. If `body` throws, the writer fails.
    template <std::invocable Body>
    void block(std::string_view id, Body&& body) {
        nest(id, Type::list, body);
    }
    template <std::invocable Body>
    void block(Body&& body) {
        nest({}, Type::list, body);
    }

    /// Adds an array of the anonymous records that `content` writes, or of its elements if it is a range.
    template <class Content>
    void array(std::string_view id, Content&& content) {
        if constexpr (std::invocable<Content>) {
            nest(id, Type::array, content);
        } else if constexpr (requires { output_.scalars(id, as_span(content)); }) {
            if (accepts(id)) output_.scalars(id, as_span(content));
        } else {
            array(id, content, detail::default_save_options());
        }
    }
    template <class Range>
    void array(std::string_view id, Range&& range, const SaveOptions& options) {
        if (accepts(id)) detail::Reflected<std::remove_cvref_t<Range>>::write_each(output_, id, range, options);
    }
    template <class Content>
    void array(Content&& content) {
        array({}, content);
    }

    /// The same without callbacks, for a parser that is driven by events. Each needs its `close`.
    void open_block(std::string_view id = {});
    void open_array(std::string_view id = {});
    void close() { output_.close(); }

    /// Makes the writer fail with an error of your own, at the path that it has reached.
    void fail(const Error& error) { output_.fail(error); }

    /// What was written, in the writer's own buffer. It lasts until the next change.
    /// It fails once a shared pointer was written, as only `finish` adds the objects.
    [[nodiscard]] Result<View> view() const&;
    void view() const&& = delete;
    /// Hands the stream over, and leaves the writer empty.
    Result<Block> finish();
    /// Empties the writer and forgets its error. It keeps its buffers, so writing as much again allocates nothing.
    void clear() { output_.clear(); }

private:
    friend struct detail::Access;

    template <class Range>
    static auto as_span(const Range& range) -> std::span<const std::remove_pointer_t<decltype(std::data(range))>> {
        return {std::data(range), std::size(range)};
    }

    CAIRN_INLINE bool accepts(std::string_view id) { return detail::is_valid_id(id) || refuse(id); }
    bool refuse(std::string_view id);

    template <class Body>
    void nest(std::string_view id, Type type, Body& body) {
        if (!accepts(id) || !output_.open(id, type)) return;
        detail::AbandonOnThrow guard(output_);
        body();
        guard.dismiss();
        output_.close();
    }

    detail::Output output_;
};

} // namespace cairn
