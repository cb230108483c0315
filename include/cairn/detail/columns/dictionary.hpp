#pragma once

#include <cairn/detail/columns/sized.hpp>
#include <cairn/detail/columns/string_table.hpp>

// A dictionary: a code for each element, the number of values, and then the values as a column of strings.
namespace cairn::detail {

/// One byte for each element, which names its value in a dictionary or its branch in a union.
class CAIRN_API Codes {
public:
    static constexpr std::size_t mask_bits = 64;

    Codes() = default;
    explicit Codes(const std::byte* codes) : codes_(codes) {}
    explicit Codes(const Column& column) : Codes(column.bytes.data()) {}

    CAIRN_INLINE explicit operator bool() const { return codes_ != nullptr; }
    [[nodiscard]] CAIRN_INLINE std::size_t at(std::size_t row) const { return static_cast<std::size_t>(codes_[row]); }
    /// A bit for each of up to `mask_bits` rows, which is set where the row has this code.
    [[nodiscard]] std::uint64_t mask_of(std::size_t code, std::size_t first_row, std::size_t count) const;

private:
    const std::byte* codes_ = nullptr;
};

/// Each of a dictionary's values once, as a column of strings.
inline Column values_of_dictionary(const Column& dictionary) {
    const Bytes rest = dictionary.bytes.subspan(dictionary.count);
    return {ColumnKind::strings, load_count(rest.data()), rest.subspan(count_bytes)};
}

/// A dictionary's values, by code.
class CAIRN_API DictionaryValues {
public:
    explicit DictionaryValues(const Column& dictionary);

    [[nodiscard]] std::size_t size() const { return size_; }
    CAIRN_INLINE Bytes operator[](std::size_t code) const {
        return {content_ + starts_[code], starts_[code + 1] - starts_[code]};
    }
    /// The total size of the strings that so many codes stand for.
    [[nodiscard]] std::uint64_t bytes_of_all(Codes codes, std::size_t count) const;

private:
    const std::byte* content_ = nullptr;
    std::size_t size_ = 0;
    std::array<std::uint32_t, most_codes + 1> starts_;
};

/// Builds a column of at most `most_codes` different strings: a dictionary if they are few, and else plain strings.
/// It needs no second pass, as `place` writes everything.
class CAIRN_API DictionaryBuilder {
public:
    explicit DictionaryBuilder(std::pmr::memory_resource* memory);
    DictionaryBuilder(const DictionaryBuilder&) = delete;
    DictionaryBuilder& operator=(const DictionaryBuilder&) = delete;
    ~DictionaryBuilder();

    /// False, with nothing added, if the value would be one too many.
    CAIRN_INLINE bool add(std::string_view value) { return values_.append_code(value, codes_); }
    /// The two halves of `add`, for a caller that remembers codes.
    std::size_t code_for(std::string_view value) { return values_.add(value); }
    CAIRN_INLINE void add_code(std::size_t code) { *codes_.extend(1) = static_cast<std::byte>(code); }

    [[nodiscard]] ColumnKind kind() const;
    [[nodiscard]] ColumnPlan plan(std::size_t count) const;
    std::byte* place(std::byte* to, std::size_t count) const;

private:
    [[nodiscard]] SizedBuilder as_strings() const;

    StringTable values_;
    Buffer codes_;
};

/// Builds a column of any strings.
class CAIRN_API StringsBuilder {
public:
    /// There will be no more than `most_rows` values.
    StringsBuilder(std::pmr::memory_resource* memory, std::size_t most_rows);

    CAIRN_INLINE void measure(std::string_view value) {
        plain_.measure(value.size());
        if (is_coded_) is_coded_ = coded_.add(value);
    }
    [[nodiscard]] ColumnPlan plan(std::size_t count) const;
    [[nodiscard]] ColumnKind kind() const;
    std::byte* place(std::byte* to, std::size_t count);
    CAIRN_INLINE void write(std::string_view value) {
        if (!is_coded_) write_plain(value);
    }

private:
    void write_plain(std::string_view value);

    bool is_coded_;
    SizedBuilder plain_;
    DictionaryBuilder coded_;
};

/// Builds a column in which one string repeats, such as a `$type`.
class CAIRN_API RepeatedStringBuilder {
public:
    RepeatedStringBuilder(std::string_view value, std::size_t count) : value_(value), count_(count) {}

    [[nodiscard]] ColumnPlan plan() const;
    [[nodiscard]] ColumnKind kind() const;
    std::byte* place(std::byte* to, std::size_t count) const;

private:
    std::string_view value_;
    std::size_t count_;
};

} // namespace cairn::detail
