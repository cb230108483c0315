#pragma once

#include <cairn/detail/columns/cursor.hpp>
#include <cairn/detail/scalar.hpp>
#include <cairn/detail/stand_ins.hpp>
#include <cairn/options.hpp>
#include <cairn/result.hpp>

#include <iterator>

namespace cairn {

class Array;
class View;

namespace detail {
struct Access;
struct Scope;
class TextOrigin;

/// Enough to work out a record's file and path from its address, which is done only after a failure.
struct Origin {
    const std::byte* root = nullptr;
    const Scope* scope = nullptr;
};

/// What a record lends, with no decoding.
template <class T>
concept Borrowed = std::is_same_v<T, std::string_view> || std::is_same_v<T, Bytes> || std::is_same_v<T, View> ||
                   std::is_same_v<T, Array>;
} // namespace detail

/// One id and its value. It borrows from a `Block`; an array's element lasts only until the next one.
class CAIRN_API Record {
public:
    Record() = default;

    /// Empty for an anonymous record.
    [[nodiscard]] std::string_view id() const { return id_; }
    [[nodiscard]] Type type() const { return value_.type; }

    /// The value as a `bool`, a `char`, a number, a `std::string_view`, `Bytes` (a blob), a `View` (a list), an
    /// `Array`, or any type that `cairn::decode` takes. A number converts if it fits, though a double
    /// that is read as a float is rounded.
    template <class T>
    Result<T> as() const;
    template <class T>
    Result<T> as(const LoadOptions& options) const {
        if constexpr (detail::Borrowed<T>) {
            return as<T>();
        } else {
            return detail::Reflected<T>::read(*this, options);
        }
    }

    /// Reads each element of a sequence into a new `T`, and passes it to `visit`, which may return a `Status`.
    template <class T, class Visit>
    Result<void> for_each(Visit&& visit, const LoadOptions& options = {}) const {
        return detail::Reflected<T>::read_each(*this, visit, options);
    }

    /// The value as stored, little-endian and without a string's NUL. For types that Cairn doesn't know.
    [[nodiscard]] Bytes bytes() const { return value_.bytes; }

    /// These search from the root, so keep them for errors.
    [[nodiscard]] RecordPath path() const;
    /// `error` with this record's file and path.
    [[nodiscard]] Error blame(const Error& error) const;

private:
    friend struct detail::Access;
    friend class View;

    Record(std::string_view id, detail::Value value, detail::Origin origin) : id_(id), value_(value), origin_(origin) {}

    /// Writes the value as a little-endian bool, char or number of another type.
    Result<void> convert(Type wanted, std::byte* result) const;

    std::string_view id_;
    detail::Value value_;
    detail::Origin origin_;
};

/// The records of one block. It borrows them and has no cursor, so it is cheap to copy and safe to share between
/// threads. Look-ups scan from the start; a `Reader` resumes.
class CAIRN_API View {
public:
    class Iterator {
    public:
        using iterator_concept = std::forward_iterator_tag;
        using iterator_category = std::input_iterator_tag;
        using value_type = Record;
        using difference_type = std::ptrdiff_t;
        using reference = Record;
        using pointer = void;

        Iterator() = default;

        Record operator*() const {
            const detail::Entry entry = detail::entry_at(position_);
            return {entry.id, entry.value(), origin_};
        }
        Iterator& operator++() {
            position_ = detail::entry_at(position_).end();
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return position_ == other.position_; }

    private:
        friend class View;
        Iterator(const std::byte* position, detail::Origin origin) : position_(position), origin_(origin) {}

        const std::byte* position_ = nullptr;
        detail::Origin origin_;
    };

    /// No records.
    View() = default;

    /// Validates a canonical stream where it lies. For the classic forms, use `Block::from_bytes`.
    static Result<View> from_bytes(Bytes stream CAIRN_LIFETIMEBOUND, const Limits& limits = {});

    [[nodiscard]] Iterator begin() const { return {bytes_.data() + 1, origin_}; }
    [[nodiscard]] Iterator end() const { return {bytes_.data() + bytes_.size(), origin_}; }
    [[nodiscard]] bool empty() const { return bytes_.size() == 1; }

    /// The first record with this id.
    [[nodiscard]] std::optional<Record> find(std::string_view id) const;
    /// The same, where a miss is an error.
    Result<Record> at(std::string_view id) const;

    template <class T>
    Result<T> get(std::string_view id) const {
        return at(id).and_then([](const Record& record) { return record.as<T>(); });
    }
    template <class T>
    Result<T> get(std::string_view id, const LoadOptions& options) const {
        return at(id).and_then([&](const Record& record) { return record.as<T>(options); });
    }
    /// `fallback` only where the record is absent. One that doesn't fit is still an error.
    template <class T>
    Result<T> get_or(std::string_view id, T fallback) const {
        const std::optional<Record> record = find(id);
        return record ? record->as<T>() : Result<T>(std::move(fallback));
    }
    Result<std::string_view> get_or(std::string_view id, const char* fallback) const;

    template <class T, class Visit>
    Result<void> for_each(std::string_view id, Visit&& visit, const LoadOptions& options = {}) const {
        return at(id).and_then([&](const Record& record) { return record.for_each<T>(visit, options); });
    }

    /// The stream as it lies. Equal data may have other bytes, if it was read from another format or cut out of an
    /// array.
    [[nodiscard]] Bytes bytes() const { return bytes_; }
    /// The Adler-32 of the stream in format 1, which is the same for equal data. Each call works it out, in memory
    /// that may be several times the stream's size.
    [[nodiscard]] std::uint32_t checksum() const;

    /// `error` with this block's file and path.
    [[nodiscard]] Error blame(const Error& error) const;

    /// Whether the data is the same, however its arrays are laid out.
    bool operator==(const View& other) const;

private:
    friend struct detail::Access;
    friend class Record;

    View(Bytes bytes, detail::Origin origin) : bytes_(bytes), origin_(origin) {}

    Bytes bytes_{&detail::little_order, 1};
    detail::Origin origin_{bytes_.data(), nullptr};
};

namespace detail {
/// What lies above a root: a file, a path in a tree, or the array that it is an element of.
struct Scope {
    std::string file{};
    std::shared_ptr<const TextOrigin> text{};
    std::shared_ptr<const JsonOrigin> json{};
    std::string_view path{};
    std::optional<Record> array{};
    std::size_t index = 0;
};
} // namespace detail

/// The elements of an array, as anonymous records. An element, and whatever was borrowed from it, lasts until its
/// iterator moves on.
class CAIRN_API Array {
public:
    class CAIRN_API Iterator {
    public:
        using iterator_concept = std::input_iterator_tag;
        using value_type = Record;
        using difference_type = std::ptrdiff_t;

        explicit Iterator(const Record& array);

        Record operator*() const& { return element_; }
        /// The element lives in its iterator, so keep that in a variable: `auto first = array.begin();`
        void operator*() const&& = delete;
        Iterator& operator++();
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return scope_->index == count_; }

    private:
        void fetch();

        std::unique_ptr<detail::Scope> scope_;
        detail::ColumnCursor cursor_;
        std::size_t count_;
        Record element_;
    };

    [[nodiscard]] std::size_t size() const { return detail::load_count(array_.bytes().data()); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    /// The type that all elements have. Nothing if they differ, or there are none.
    [[nodiscard]] std::optional<Type> element_type() const;

    [[nodiscard]] Iterator begin() const { return Iterator(array_); }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

private:
    friend class Record;
    explicit Array(const Record& array) : array_(array) {}

    Record array_;
};

template <class T>
Result<T> Record::as() const {
    [[maybe_unused]] const auto refuse = [this](Type wanted) { return blame(detail::mismatch(value_, wanted)); };
    if constexpr (detail::Scalar<T>) {
        if (type() == detail::type_of_scalar<T>()) return load_little<T>(value_.bytes.data());
        std::array<std::byte, sizeof(T)> number{};
        return convert(detail::type_of_scalar<T>(), number.data()).transform([&] {
            return load_little<T>(number.data());
        });
    } else if constexpr (std::is_same_v<T, std::string_view> || std::is_same_v<T, std::string>) {
        if (type() != Type::string) return refuse(Type::string);
        return T(text_of(value_.bytes));
    } else if constexpr (std::is_same_v<T, Bytes>) {
        if (type() != Type::blob) return refuse(Type::blob);
        return value_.bytes;
    } else if constexpr (std::is_same_v<T, View>) {
        if (type() != Type::list) return refuse(Type::list);
        return View(value_.bytes, origin_);
    } else if constexpr (std::is_same_v<T, Array>) {
        if (type() != Type::array) return refuse(Type::array);
        return Array(*this);
    } else {
        return as<T>(LoadOptions{});
    }
}

} // namespace cairn
