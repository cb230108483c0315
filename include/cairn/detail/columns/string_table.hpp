#pragma once

#include <cairn/detail/buffer.hpp>
#include <cairn/detail/columns/column.hpp>

#include <vector>

namespace cairn::detail {

/// Numbers up to `most_codes` different strings, in order of first occurrence. It keeps copies of them.
class CAIRN_API StringTable {
public:
    static constexpr std::size_t full = most_codes;

    explicit StringTable(std::pmr::memory_resource* memory);
    StringTable(const StringTable&) = delete;
    StringTable& operator=(const StringTable&) = delete;
    ~StringTable();

    /// The string's number, or `full` if it is new and there is no room.
    std::size_t add(std::string_view text);
    /// Adds the string, and appends its number to `codes`. False, with nothing appended, where `add` gives `full`.
    bool append_code(std::string_view text, Buffer& codes);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] std::string_view at(std::size_t code) const {
        return text_of(text_.bytes().subspan(entries_[code].offset, entries_[code].size));
    }
    [[nodiscard]] std::size_t text_bytes() const { return text_.size(); }

private:
    /// The first and the last bytes of a string, which are all of a short one.
    using Key = std::array<std::uint64_t, 4>;
    struct Stored {
        Key key;
        std::size_t size;
        std::size_t offset;

        [[nodiscard]] bool has(const Key& other, std::size_t other_size) const;
    };

    static Key key_of(std::string_view text);
    [[nodiscard]] std::size_t first_slot(const Key& key, std::uint64_t seed) const;
    /// The slot that has the string, or else the free one for it.
    [[nodiscard]] std::size_t slot_for(std::string_view text, const Key& key) const;
    void grow();
    /// `add`, inlined.
    std::size_t code_for(std::string_view text);
    /// `add` for all but a short string that is found at the first try.
    std::size_t search(std::string_view text);

    std::pmr::vector<Stored> entries_;
    /// A hash table with linear probing. Each slot is a number plus one, or 0.
    std::pmr::vector<std::uint16_t> slots_;
    unsigned slot_shift_ = 0;
    Buffer text_;
};

} // namespace cairn::detail
