#pragma once

#include <cairn/registry.hpp>

// Values that may be null: optionals and smart pointers.
namespace cairn::detail {

template <class T>
constexpr void refuse_nested_null() {
    static_assert(!Nullable<T>, "An optional or a pointer directly inside another would store two kinds of null alike. "
                                "Drop one, or put a struct between them.");
}

/// The object behind a pointer. It is made first and filled afterwards, so that a cycle can point at it meanwhile.
template <class T>
struct Pointee {
    static_assert(!std::is_polymorphic_v<T> || std::is_final_v<T>,
                  "A pointer to this class may hold a derived object, which would be cut down to it. Give it "
                  "`virtual std::string_view cairn_type() const` and a cairn::Registry, or mark it final.");

    static void write(Encoder& encoder, std::string_view id, const T& object) {
        refuse_nested_null<T>();
        Codec<T>::write(encoder, id, object);
    }

    static Outcome read(Decoder& decoder, const Value& from, std::unique_ptr<T>& made, const Trail& trail) {
        const Outcome outcome = make(decoder, from, made, trail);
        return outcome == Outcome::done ? fill(decoder, from, *made, trail) : outcome;
    }

    static Outcome make(Decoder& decoder, const Value& from, std::unique_ptr<T>& made, const Trail& trail) {
        if (!decoder.charge(trail, 1, sizeof(T))) return Outcome::failed;
        if constexpr (std::is_default_constructible_v<T>) {
            made = std::make_unique<T>();
            return Outcome::done;
        } else if constexpr (shape_of<T> == Shape::adapted) {
            return read_new<T>(decoder, from, trail, [&](T&& object) {
                made = std::make_unique<T>(std::move(object));
                return Outcome::done;
            });
        } else {
            // The object that is already there is read in place.
            return made ? Outcome::done
                        : decoder.fail(
                              trail, Error(ErrorCode::invalid,
                                           "its type has no default constructor, so it must exist before it is read"));
        }
    }

    static Outcome fill(Decoder& decoder, const Value& from, T& object, const Trail& trail) {
        refuse_nested_null<T>();
        if constexpr (shape_of<T> == Shape::adapted && !std::is_default_constructible_v<T>) {
            return Outcome::done;
        } else {
            return Codec<T>::read(decoder, from, object, trail);
        }
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Trail& trail) {
        return detail::probe<T>(decoder, from, trail);
    }
};

CAIRN_API Error unregistered_type(std::string_view name);
CAIRN_API Error factory_disagrees(std::string_view wanted, std::optional<std::string_view> made);

template <Polymorphic Base>
struct Pointee<Base> {
    static_assert(std::has_virtual_destructor_v<Base>, "A base class needs a virtual destructor.");
    using Types = const Registry<Base>;

    static void write(Encoder& encoder, std::string_view id, const Base& object) {
        Types* types = encoder.encoding.options().context.find<Types>();
        const std::string_view name = object.cairn_type();
        if (types == nullptr) {
            encoder.out.fail(id, missing_from_context(name_of_type<Registry<Base>>()));
        } else if (const auto* type = types->find(name)) {
            type->write(encoder, id, name, object);
        } else {
            encoder.out.fail(id, unregistered_type(name));
        }
    }

    /// `make` and `fill` in one, which looks the type up only once.
    static Outcome read(Decoder& decoder, const Value& from, std::unique_ptr<Base>& made, const Trail& trail) {
        const typename Types::Entry* type = nullptr;
        const Outcome outcome = make(decoder, from, made, trail, type);
        return outcome == Outcome::done ? type->read(decoder, from, *made, trail) : outcome;
    }

    static Outcome make(Decoder& decoder, const Value& from, std::unique_ptr<Base>& made, const Trail& trail) {
        const typename Types::Entry* type = nullptr;
        return make(decoder, from, made, trail, type);
    }

    static Outcome make(Decoder& decoder, const Value& from, std::unique_ptr<Base>& made, const Trail& trail,
                        const typename Types::Entry*& type) {
        std::string_view name;
        if (const Outcome found = find_type(decoder, from, trail, name, type); found != Outcome::done) return found;
        if (!decoder.charge(trail, 1, type->size)) return Outcome::failed;

        Result<std::unique_ptr<Base>> object = type->make(decoder.context());
        if (!object) return decoder.fail(trail, object.error());
        if (!*object) return decoder.fail(trail, factory_disagrees(name, std::nullopt));
        if ((*object)->cairn_type() != name)
            return decoder.fail(trail, factory_disagrees(name, (*object)->cairn_type()));
        made = std::move(*object);
        return Outcome::done;
    }

    static Outcome fill(Decoder& decoder, const Value& from, Base& object, const Trail& trail) {
        return decoder.context().find<Types>()->find(object.cairn_type())->read(decoder, from, object, trail);
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Trail& trail) {
        std::string_view name;
        const typename Types::Entry* type = nullptr;
        const Outcome found = find_type(decoder, from, trail, name, type);
        return found == Outcome::done ? type->probe(decoder, from, trail) : found;
    }

private:
    CAIRN_INLINE static Outcome find_type(Decoder& decoder, const Value& from, const Trail& trail,
                                          std::string_view& name, const typename Types::Entry*& type) {
        Types* types = decoder.context().find<Types>();
        if (types == nullptr) return decoder.fail(trail, missing_from_context(name_of_type<Registry<Base>>()));
        Value stored_name;
        if (!decoder.find_tagged(from, type_id, stored_name, trail)) return Outcome::failed;
        name = types->current_name(text_of(stored_name.bytes));
        type = types->find(name);
        return type != nullptr ? Outcome::done : decoder.unknown_name(trail, "type", stored_name);
    }
};

template <class T>
struct Codec<std::optional<T>, Shape::optional> {
    static void write(Encoder& encoder, std::string_view id, const std::optional<T>& value) {
        refuse_nested_null<T>();
        if (value) {
            Codec<T>::write(encoder, id, *value);
        } else {
            encoder.out.record(id, Type::null, 0);
        }
    }

    static Outcome read(Decoder& decoder, const Value& from, std::optional<T>& value, const Trail& trail) {
        refuse_nested_null<T>();
        value.reset();
        if (from.type == Type::null) return Outcome::done;
        if constexpr (std::is_default_constructible_v<T>) {
            const Outcome outcome = Codec<T>::read(decoder, from, value.emplace(), trail);
            if (outcome != Outcome::done) value.reset();
            return outcome;
        } else {
            return read_new<T>(decoder, from, trail, [&](T&& held) {
                value.emplace(std::move(held));
                return Outcome::done;
            });
        }
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Trail& trail) {
        return from.type == Type::null ? Outcome::done : detail::probe<T>(decoder, from, trail);
    }
};

template <class Held>
struct Codec<std::unique_ptr<Held>, Shape::unique_pointer> {
    using T = std::remove_const_t<Held>;

    static void write(Encoder& encoder, std::string_view id, const std::unique_ptr<Held>& value) {
        if (value) {
            Pointee<T>::write(encoder, id, *value);
        } else {
            encoder.out.record(id, Type::null, 0);
        }
    }

    static Outcome read(Decoder& decoder, const Value& from, std::unique_ptr<Held>& value, const Trail& trail) {
        std::unique_ptr<T> object(const_cast<T*>(value.release()));
        if (from.type == Type::null) return Outcome::done;
        const Outcome outcome = Pointee<T>::read(decoder, from, object, trail);
        if (outcome != Outcome::skipped) value = std::move(object);
        return outcome;
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Trail& trail) {
        return from.type == Type::null ? Outcome::done : Pointee<T>::probe(decoder, from, trail);
    }
};

template <class Pointer>
struct Codec<Pointer, Shape::shared_pointer> {
    using T = std::remove_const_t<typename Pointer::element_type>;
    static constexpr bool is_owner = is_a<Pointer, std::shared_ptr>;

    static void write(Encoder& encoder, std::string_view id, const Pointer& value) {
        std::shared_ptr<const T> object;
        if constexpr (is_owner) {
            object = value;
        } else {
            object = value.lock();
        }
        if (!object) {
            encoder.out.record(id, Type::null, 0);
            return;
        }
        encoder.encoding.write_pointer(encoder.out, id, {std::move(object), type_key<T>(), write_object}, is_owner);
    }

    static Outcome read(Decoder& decoder, const Value& from, Pointer& value, const Trail& trail) {
        static constexpr SharedType type{type_key<T>(), make_object, fill_object};
        std::shared_ptr<void> object;
        const Outcome outcome = from.type == Type::null ? Outcome::done : decoder.shared(from, type, object, trail);
        value = std::static_pointer_cast<T>(object);
        return outcome;
    }

    /// An object is made only once, so reading the pointer twice does no harm.
    static Outcome probe(Decoder& decoder, const Value& from, const Trail& trail) {
        Pointer unused;
        return read(decoder, from, unused, trail);
    }

private:
    static void write_object(Encoder& encoder, const SharedObject& object) {
        Pointee<T>::write(encoder, {}, *static_cast<const T*>(object.pointer.get()));
    }

    static Outcome make_object(Decoder& decoder, const Value& from, std::shared_ptr<void>& made, const Trail& trail) {
        std::unique_ptr<T> object;
        const Outcome outcome = Pointee<T>::make(decoder, from, object, trail);
        made = std::shared_ptr<T>(std::move(object));
        return outcome;
    }

    static Outcome fill_object(Decoder& decoder, const Value& from, const std::shared_ptr<void>& made,
                               const Trail& trail) {
        return Pointee<T>::fill(decoder, from, *static_cast<T*>(made.get()), trail);
    }
};

} // namespace cairn::detail
