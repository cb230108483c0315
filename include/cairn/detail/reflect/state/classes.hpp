#pragma once

#include <cairn/detail/reflect/description/type_info.hpp>
#include <cairn/detail/reflect/state/renames.hpp>

// The classes in the registries of a context, with their types erased so that a pointer to any base can find them.
namespace cairn::detail {

class ObjectReader;
class ObjectWriter;
class Survey;

/// One class of a `Registry`. Each `object` is the address of a whole object of that class.
struct Class {
    std::string name;
    std::size_t size;
    std::span<const BaseCast> casts;
    /// Null without RTTI.
    const std::type_info* exact_type;
    /// The caller owns the object.
    std::function<Result<void*>(const Context&)> make;
    /// Takes an object over. Null unless the class must know its own `shared_ptr`.
    std::shared_ptr<void> (*share)(void* object) = nullptr;

    void (*write)(Encoder&, std::string_view id, std::string_view name, const void* object) = nullptr;
    Outcome (*read)(Decoder&, const Value&, void* object, const Location&) = nullptr;
    /// Null where it would find nothing.
    void (*survey)(Survey&, const void* object) = nullptr;

    // A placeholder has none of these.
    Outcome (*probe)(Decoder&, const Value&, const Location&) = nullptr;
    std::shared_ptr<ObjectWriter> (*make_writer)(const ColumnSite&, std::string_view name) = nullptr;
    ObjectReader* (*bind_reader)(Decoder&, const Column&, const Location&) = nullptr;
    GetTypeInfo describe = nullptr;

    [[nodiscard]] bool is_placeholder() const { return describe == nullptr; }
};

/// Null if `base` is none of the classes.
CAIRN_API const BaseCast* find_cast(std::span<const BaseCast> casts, const TypeKey& base);

/// A `Registry` without its type.
class CAIRN_API ClassTable {
public:
    explicit ClassTable(const TypeKey& base) : base_(base) {}

    Result<void> add(Class type);
    void formerly(const std::string& name, const std::string& former) { renames_[former] = name; }
    bool remove(const std::string& name);

private:
    friend class ClassTables;

    /// By length first, which tells most names apart without reading them.
    struct NameOrder {
        using is_transparent = void;
        bool operator()(std::string_view a, std::string_view b) const {
            return a.size() != b.size() ? a.size() < b.size() : a < b;
        }
    };

    [[nodiscard]] const Class* find(std::string_view name) const;
    [[nodiscard]] std::string_view current_name(std::string_view stored) const;

    TypeKey base_;
    std::map<std::string, Class, NameOrder> classes_;
    Renames renames_;
    /// The latest comes last.
    std::vector<std::string> placeholders_;
};

/// A class, as a pointer to one of its bases sees it.
struct Subclass {
    const Class* type = nullptr;
    const BaseCast* cast = nullptr;

    explicit operator bool() const { return type != nullptr; }
};

/// Finds the classes that a pointer to `base` may hold. The registry of just that base is asked first.
class CAIRN_API ClassTables {
public:
    ClassTables(const Context& context, const TypeKey& base) : context_(context), base_(base) {}

    /// The class of an object that calls itself `name`. `exact_type` may be null.
    [[nodiscard]] Result<Subclass> of_object(std::string_view name, const std::type_info* exact_type) const;
    /// The class that a stored name means, or else a placeholder. False as a bool if there is neither.
    [[nodiscard]] Subclass of_stored_name(std::string_view name) const;
    /// The same for a list with a `$type`, which fails or is skipped if there is neither.
    Outcome find(Decoder& decoder, const Value& from, Subclass& found, const Location& location) const;
    /// The registered class that is exactly `type`. False as a bool if there is none that derives from the base.
    [[nodiscard]] Subclass of_type(const TypeKey& type) const;
    [[nodiscard]] Result<Subclasses> all() const;

private:
    /// Calls `ask(table)` for each registry, until one answers.
    template <class Ask>
    Subclass first_answer(const Ask& ask) const;
    [[nodiscard]] Subclass as_subclass(const Class* type) const;
    [[nodiscard]] bool serves(const ClassTable& table) const;
    /// Fails if no registry is for the base, or has a class that derives from it.
    [[nodiscard]] Result<void> check_is_served() const;

    const Context& context_;
    TypeKey base_;
};

/// An object of `type` that isn't of a subclass of that, where RTTI can tell.
CAIRN_API Result<void> check_is_exactly(const Class& type, const std::type_info* exact_type);
CAIRN_API Error factory_disagrees(std::string_view wanted, std::optional<std::string_view> made);

} // namespace cairn::detail
