#pragma once

#include <cairn/detail/reflect/codecs/survey.hpp>
#include <cairn/detail/reflect/columns/object_columns.hpp>

namespace cairn {

/// Derive a placeholder class from it and from the registry's base. It holds an object whose type this build lacks,
/// with the shared objects that it points to.
class CAIRN_API UnknownObject {
public:
    /// The type that it was saved as. Empty unless it was loaded.
    [[nodiscard]] std::string_view stored_type() const CAIRN_LIFETIMEBOUND;
    /// All that it was saved with. The base's fields among them are saved again as the object has them by then.
    [[nodiscard]] View stored_records() const CAIRN_LIFETIMEBOUND { return records_.view(); }

private:
    friend struct detail::Access;

    UnknownRecords records_;
};

namespace detail {
/// The class whose fields a placeholder has: its own description's, or else those of the registry's base.
struct KnownPart {
    const StructInfo* info = nullptr;
    /// As it is stored among the fields of a subclass.
    BaseVersion version{};
    void (*write)(Encoder& encoder, const void* object) = nullptr;
    Outcome (*read)(Decoder& decoder, Bytes records, void* object, const Location& location) = nullptr;
};

template <class Derived, class Base>
using KnownClass = std::conditional_t<Described<Derived>, Derived, Base>;

template <class Derived, class Known>
constexpr KnownPart known_part() {
    if constexpr (FieldsFollowTag<Known>) {
        return {&Members<Known>::info, version_as_base<Known>(),
                [](Encoder& encoder, const void* object) {
                    FieldsWriter<Known>::write(encoder, *static_cast<const Derived*>(object));
                },
                [](Decoder& decoder, Bytes records, void* object, const Location& location) {
                    return FieldsReader<Known>::read(decoder, records, *static_cast<Derived*>(object), location);
                }};
    } else {
        return {};
    }
}

// `whole` is the placeholder that `object` is a part of.
CAIRN_API void write_unknown_object(Encoder& encoder, std::string_view id, const UnknownObject& object,
                                    const KnownPart& known, const void* whole);
CAIRN_API Outcome read_unknown_object(Decoder& decoder, const Value& from, UnknownObject& object,
                                      const KnownPart& known, void* whole, const Location& location);
} // namespace detail

/// A base class whose objects tell their stored name, through `virtual std::string_view cairn_type() const`.
template <class T>
concept Polymorphic = std::is_polymorphic_v<T> && !std::is_final_v<T> && requires(const T& object) {
    { object.cairn_type() } -> std::same_as<std::string_view>;
};

/// The classes that a pointer to `Base` may hold. Fill one, and put it in the context of `save` and `load`. It also
/// serves pointers to those classes themselves, and to the bases that their descriptions name.
/// Any number of threads may use it while nobody changes it.
template <Polymorphic Base>
class Registry {
public:
    /// `name` is what `Derived::cairn_type` returns. Fails if it is taken. Objects come from the default constructor,
    /// or from the factory in the class's description.
    template <std::derived_from<Base> Derived>
    Result<void> add(const std::string& name) {
        return add<Derived>(name, make_new<Derived>);
    }

    /// `factory` returns a `std::unique_ptr<Derived>`, or a `Result` of one, and may take one object of the context.
    template <std::derived_from<Base> Derived, class Factory>
    Result<void> add(const std::string& name, Factory factory) {
        if constexpr (Described<Base> && detail::FieldsFollowTag<Derived> && !std::is_same_v<Base, Derived>)
            static_assert(detail::check_has_base<Derived, Base>());
        detail::Class type = class_for<Derived>(name, std::move(factory));
        type.write = [](detail::Encoder& encoder, std::string_view id, std::string_view stored_name,
                        const void* object) {
            detail::write_tagged(encoder, id, stored_name, *static_cast<const Derived*>(object));
        };
        type.read = [](detail::Decoder& decoder, const detail::Value& from, void* object,
                       const detail::Location& location) {
            return detail::read_tagged(decoder, from, *static_cast<Derived*>(object), location);
        };
        if constexpr (detail::WorthSurveying<Derived>) type.survey = detail::survey_object<Derived>;
        type.probe = detail::probe_tagged<Derived>;
        type.make_writer = detail::make_object_writer<Derived>;
        type.bind_reader = detail::bind_object_reader<Derived>;
        type.describe = detail::type_info<Derived>;
        return classes_.add(std::move(type));
    }

    /// From now on an object of an unknown type loads as a `Derived`, with a notice, and is saved again. It has the
    /// stored values of the fields of `Base`, or of its own description if it has one, and changes to those are saved.
    /// `name` is what `Derived::cairn_type` returns, and is never stored. Of several placeholders, a pointer gets the
    /// latest that it can hold.
    template <std::derived_from<Base> Derived>
    Result<void> add_placeholder(const std::string& name) {
        return add_placeholder<Derived>(name, make_new<Derived>);
    }

    template <std::derived_from<Base> Derived, class Factory>
    Result<void> add_placeholder(const std::string& name, Factory factory) {
        static_assert(std::derived_from<Derived, UnknownObject>,
                      "A placeholder also derives from cairn::UnknownObject.");
        using Known = detail::KnownClass<Derived, Base>;
        static constexpr detail::KnownPart known = detail::known_part<Derived, Known>();
        detail::Class type = class_for<Derived>(name, std::move(factory));
        type.write = [](detail::Encoder& encoder, std::string_view id, std::string_view /*name*/, const void* object) {
            detail::write_unknown_object(encoder, id, *static_cast<const Derived*>(object), known, object);
        };
        type.read = [](detail::Decoder& decoder, const detail::Value& from, void* object,
                       const detail::Location& location) {
            return detail::read_unknown_object(decoder, from, *static_cast<Derived*>(object), known, object, location);
        };
        type.survey = [](detail::Survey& survey, const void* object) {
            const auto& placeholder = *static_cast<const Derived*>(object);
            if constexpr (detail::FieldsFollowTag<Known>) detail::survey_value<Known>(survey, placeholder);
            survey.add_unknown(detail::Access::records(static_cast<const UnknownObject&>(placeholder)));
        };
        return classes_.add(std::move(type));
    }

    /// Lets files that say `former` load as the type `name`, which may have been renamed in its turn.
    void formerly(const std::string& name, const std::string& former) { classes_.formerly(name, former); }

    /// Call it before the code of an add-on's type is unloaded. Returns whether the name was there.
    bool remove(const std::string& name) { return classes_.remove(name); }

private:
    friend const detail::ClassTable& cairn_classes(const Registry& registry) { return registry.classes_; }

    template <class Derived>
    static Result<std::unique_ptr<Derived>> make_new(const Context& context) {
        static_assert(detail::Makeable<Derived>,
                      "Cairn can't make an object of this class. Give it a default constructor, which may be private "
                      "with CAIRN_FRIEND_FIELDS, or add CAIRN_FACTORY(function) to its fields, or pass a factory.");
        if constexpr (detail::Makeable<Derived>) {
            if (const Result<void> ready = detail::check_factories<Derived>(context); !ready) return ready.error();
            return std::unique_ptr<Derived>(new Derived(detail::make<Derived>(context)));
        } else {
            return nullptr;
        }
    }

    template <class Derived, class Factory>
    static detail::Class class_for(const std::string& name, Factory factory) {
        static_assert(
            std::is_same_v<decltype(&Derived::cairn_type), std::string_view (Derived::*)() const> ||
                std::is_same_v<decltype(&Derived::cairn_type), std::string_view (Derived::*)() const noexcept>,
            "This class must override cairn_type() itself, or it would be saved as its parent.");
        const auto make = [factory](const Context& context) {
            return detail::call_in_context(context, factory).transform([](std::unique_ptr<Derived> made) -> void* {
                return made.release();
            });
        };
        detail::Class type{name, sizeof(Derived), detail::base_casts<Derived, Base>, detail::static_type<Derived>(),
                           make};
        if constexpr (requires(Derived& object) { object.weak_from_this(); }) {
            type.share = [](void* object) -> std::shared_ptr<void> {
                return std::shared_ptr<Derived>(static_cast<Derived*>(object));
            };
        }
        return type;
    }

    detail::ClassTable classes_{detail::type_key<Base>()};
};

} // namespace cairn
