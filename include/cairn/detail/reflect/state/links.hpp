#pragma once

#include <cairn/detail/reflect/state/keys.hpp>
#include <cairn/detail/reflect/state/reporter.hpp>

namespace cairn::detail {

class Decoder;

/// The raw pointers of a document, and the objects that they may lead to. The pointers are set once all is read.
class CAIRN_API Links {
public:
    /// A place in the document that pointers are read from: one record, or all the rows of a column.
    using Site = std::uint32_t;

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

    /// `location` must last, and may change only its positions, while pointers are added. Nothing after a failure.
    std::optional<Site> add_site(const PointerType& type, const Location& location);
    /// `pointer` is the address of a pointer, which is null meanwhile.
    Outcome add(Site site, void* pointer, const KeyView& key, const Location& location);

    /// The number that the next pointer gets.
    [[nodiscard]] std::size_t count() const;
    /// Whether the pointer with this number stayed null, as its object was skipped.
    [[nodiscard]] bool is_skipped(std::size_t number) const;

    Outcome set_pointers();
    /// Fails if a pointer leads into a shared object that nothing has turned out to own.
    void check_owners();

private:
    struct Table;

    Table& table();

    Decoder& decoder_;
    bool is_allowed_ = false;
    std::unique_ptr<Table> table_;
};

} // namespace cairn::detail
