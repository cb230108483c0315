#pragma once

#include <cairn/detail/reflect/columns/object_columns.hpp>
#include <cairn/detail/reflect/description/type_info.hpp>

#include <map>

namespace cairn {

namespace detail {
template <class Derived, class Base>
constexpr bool stores_its_base() {
    if constexpr (Described<Base> && FieldsFollowTag<Derived>) {
        for (const FieldInfo& inherited : Members<Base>::fields) {
            for (const FieldInfo& own : Members<Derived>::fields) {
                if (own.ids.overlaps(inherited.ids)) return true;
            }
        }
        return Members<Base>::fields.empty();
    }
    return true;
}

CAIRN_API Error type_name_taken(std::string_view name);
} // namespace detail

/// Derive a placeholder class from it and from the registry's base. It holds an object whose type this build lacks,
/// with the shared objects that it points to.
class CAIRN_API UnknownObject {
public:
    /// The type that it was saved as. Empty unless it was loaded.
    [[nodiscard]] std::string_view stored_type() const CAIRN_LIFETIMEBOUND;
    /// All that it was saved with.
    [[nodiscard]] View stored_records() const CAIRN_LIFETIMEBOUND { return records_.view(); }

private:
    friend struct detail::Access;

    UnknownRecords records_;
};

namespace detail {
CAIRN_API void write_unknown_object(Encoder& encoder, std::string_view id, const UnknownObject& object);
CAIRN_API Outcome read_unknown_object(Decoder& decoder, const Value& from, UnknownObject& object,
                                      const Location& location);
} // namespace detail

/// A base class whose objects tell their stored name, through `virtual std::string_view cairn_type() const`.
template <class T>
concept Polymorphic = std::is_polymorphic_v<T> && !std::is_final_v<T> && requires(const T& object) {
    { object.cairn_type() } -> std::same_as<std::string_view>;
};

/// The types that a pointer to `Base` may hold. Fill one, and put it in the context of `save` and `load`.
/// Any number of threads may use it while nobody changes it.
template <Polymorphic Base>
class Registry {
public:
    /// `name` is what `Derived::cairn_type` returns. Fails if it is taken.
    template <std::derived_from<Base> Derived>
    Result<void> add(const std::string& name) {
        return add<Derived>(name, [] { return std::make_unique<Derived>(); });
    }

    /// `factory` returns a `std::unique_ptr<Derived>`, or a `Result` of one, and may take one object of the context.
    template <std::derived_from<Base> Derived, class Factory>
    Result<void> add(const std::string& name, Factory factory) {
        static_assert(
            detail::stores_its_base<Derived, Base>(),
            "The base's fields would not be saved. List them too, or describe this class with .inherits<Base>().");
        const auto write = [](detail::Encoder& encoder, std::string_view id, std::string_view stored_name,
                              const Base& object) {
            detail::write_tagged(encoder, id, stored_name, static_cast<const Derived&>(object));
        };
        const auto read = [](detail::Decoder& decoder, const detail::Value& from, Base& object,
                             const detail::Location& location) {
            return detail::read_tagged(decoder, from, static_cast<Derived&>(object), location);
        };
        Entry entry = entry_for<Derived>(name, std::move(factory));
        entry.write = write;
        entry.read = read;
        entry.probe = detail::probe_tagged<Derived>;
        entry.make_writer = detail::make_object_writer<Base, Derived>;
        entry.bind_reader = detail::bind_object_reader<Base, Derived>;
        entry.describe = detail::type_info<Derived>;
        return insert(std::move(entry));
    }

    /// From now on an object of an unknown type loads as a `Derived`, with a notice, and is saved again as it was.
    /// `name` is what `Derived::cairn_type` returns, and is never stored.
    template <std::derived_from<Base> Derived>
    Result<void> add_placeholder(const std::string& name) {
        return add_placeholder<Derived>(name, [] { return std::make_unique<Derived>(); });
    }

    template <std::derived_from<Base> Derived, class Factory>
    Result<void> add_placeholder(const std::string& name, Factory factory) {
        static_assert(std::derived_from<Derived, UnknownObject>,
                      "A placeholder also derives from cairn::UnknownObject.");
        Entry entry = entry_for<Derived>(name, std::move(factory));
        entry.write = [](detail::Encoder& encoder, std::string_view id, std::string_view /*name*/, const Base& object) {
            detail::write_unknown_object(encoder, id, static_cast<const Derived&>(object));
        };
        entry.read = [](detail::Decoder& decoder, const detail::Value& from, Base& object,
                        const detail::Location& location) {
            return detail::read_unknown_object(decoder, from, static_cast<Derived&>(object), location);
        };
        return insert(std::move(entry)).transform([&] { placeholder_ = name; });
    }

    /// Lets files that say `former` load as the type `name`, which may have been renamed in its turn.
    void formerly(const std::string& name, const std::string& former) { renamed_[former] = name; }

    /// Call it before the code of an add-on's type is unloaded. Returns whether the name was there.
    bool remove(const std::string& name) {
        if (placeholder_ == name) placeholder_.reset();
        return types_.erase(name) != 0;
    }

private:
    template <class>
    friend struct detail::Pointee;

    struct Entry {
        std::string name;
        std::size_t size;
        std::function<Result<std::unique_ptr<Base>>(const Context&)> make;
        void (*write)(detail::Encoder&, std::string_view, std::string_view, const Base&) = nullptr;
        detail::Outcome (*read)(detail::Decoder&, const detail::Value&, Base&, const detail::Location&) = nullptr;
        // A placeholder has none of these.
        detail::Outcome (*probe)(detail::Decoder&, const detail::Value&, const detail::Location&) = nullptr;
        std::shared_ptr<detail::ObjectWriter<Base>> (*make_writer)(const detail::ColumnSite&,
                                                                   std::string_view) = nullptr;
        detail::ObjectReader<Base>* (*bind_reader)(detail::Decoder&, const detail::Column&,
                                                   const detail::Location&) = nullptr;
        detail::GetTypeInfo describe = nullptr;
    };

    template <class Derived, class Factory>
    static Entry entry_for(const std::string& name, Factory factory) {
        static_assert(
            std::is_same_v<decltype(&Derived::cairn_type), std::string_view (Derived::*)() const> ||
                std::is_same_v<decltype(&Derived::cairn_type), std::string_view (Derived::*)() const noexcept>,
            "This class must override cairn_type() itself, or it would be saved as its parent.");
        const auto make = [factory](const Context& context) {
            return detail::call_in_context(context, factory).transform([](std::unique_ptr<Derived> made) {
                return std::unique_ptr<Base>(std::move(made));
            });
        };
        return {name, sizeof(Derived), make};
    }

    Result<void> insert(Entry&& entry) {
        const std::string name = entry.name;
        if (!types_.try_emplace(name, std::move(entry)).second) return detail::type_name_taken(name);
        return {};
    }

    /// By length first, which tells most names apart without reading them.
    struct NameOrder {
        using is_transparent = void;
        bool operator()(std::string_view a, std::string_view b) const {
            return a.size() != b.size() ? a.size() < b.size() : a < b;
        }
    };

    [[nodiscard]] const Entry* find(std::string_view name) const {
        const auto found = types_.find(name);
        return found != types_.end() ? &found->second : nullptr;
    }

    [[nodiscard]] std::string_view current_name(std::string_view stored) const {
        std::string_view name = stored;
        // The count ends a cycle of renames.
        for (std::size_t step = 0; step < renamed_.size() && !types_.contains(name); ++step) {
            const auto found = renamed_.find(name);
            if (found == renamed_.end()) break;
            name = found->second;
        }
        return name;
    }

    std::map<std::string, Entry, NameOrder> types_;
    std::map<std::string, std::string, std::less<>> renamed_;
    std::optional<std::string> placeholder_;
};

} // namespace cairn
