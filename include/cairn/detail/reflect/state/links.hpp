#pragma once

#include <cairn/detail/reflect/state/keys.hpp>
#include <cairn/detail/reflect/state/reporter.hpp>

namespace cairn::detail {

class Decoder;

/// The raw pointers of a document, and the objects that they may lead to. The pointers are set once all is read.
class CAIRN_API Links {
public:
    /// A place in the document that pointers are read from: one record, or all the rows of a column.
    struct Site {
        std::uint32_t number = 0;
        /// Where its location keeps the innermost position. Null until the site is added.
        const std::size_t* position = nullptr;
        bool has_outer_positions = false;
    };
    struct Link {
        void* pointer;
        /// A number, or that of a text among those that are kept.
        std::uint64_t key;
        std::uint32_t site;
        std::uint32_t position;
    };

    explicit Links(Decoder& decoder);
    Links(const Links&) = delete;
    Links& operator=(const Links&) = delete;
    ~Links();

    /// Only a call that reads a whole document in one go can set pointers.
    void allow() { is_allowed_ = true; }
    /// Whether any pointer or any object with a key has been read.
    [[nodiscard]] bool is_active() const { return table_ != nullptr; }

    /// Notes an object that has been read, unless it will be moved. False after a failure.
    bool add_target(const KeyedClass& type, void* object, const KeyView& key, const Location& location);

    /// Says that up to so many more pointers may come, which spares their list from growing step by step.
    void expect(std::size_t count) { expected_ += count; }
    /// `location` must last, and may change only its positions, while pointers are added. False after a failure.
    bool add_site(const PointerType& type, Type key_type, const Location& location, Site& site);
    /// What stands for a text in `add`. Nothing after a failure.
    std::optional<std::uint64_t> keep_text(std::string_view text, const Location& location);
    /// `pointer` is the address of a pointer, which is null meanwhile. Returns the memory that this took.
    CAIRN_INLINE std::size_t add(const Site& site, void* pointer, std::uint64_t key) {
        links_.push_back({pointer, key, site.number, static_cast<std::uint32_t>(*site.position)});
        return sizeof(Link) + (site.has_outer_positions ? add_outer_positions(site) : 0);
    }

    /// The number that the next pointer gets.
    [[nodiscard]] std::size_t count() const { return links_.size(); }
    [[nodiscard]] std::size_t target_count() const;
    /// Whether the pointer with this number stayed null, as its object was skipped.
    [[nodiscard]] bool is_skipped(std::size_t number) const;

    Outcome set_pointers();
    /// Fails if a pointer leads into a shared object that nothing has turned out to own.
    void check_owners();

private:
    struct Table;

    Table& table();
    std::size_t add_outer_positions(const Site& site);

    Decoder& decoder_;
    bool is_allowed_ = false;
    std::size_t expected_ = 0;
    std::vector<Link> links_;
    std::unique_ptr<Table> table_;
};

} // namespace cairn::detail
