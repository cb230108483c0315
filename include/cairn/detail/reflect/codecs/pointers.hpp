#pragma once

#include <cairn/registry.hpp>

// Values that may be null: optionals and smart pointers.
namespace cairn::detail {

CAIRN_API Error cannot_make_pointee();
CAIRN_API Error made_from_unfilled();
/// For a class that has no subclasses: checks the list's `$type`, if it has one and the class is registered.
CAIRN_API Outcome check_stored_class(Decoder& decoder, const Value& from, const TypeKey& type,
                                     const Location& location);

/// The object behind a pointer. A shared one is made first and filled afterwards, so that a cycle can point at it
/// meanwhile.
template <class T>
struct Pointee {
    static_assert(!OpenBase<T>,
                  "A pointer to this class may hold a derived object, which would be cut down to it. Give it "
                  "`virtual std::string_view cairn_type() const` and a cairn::Registry, or mark it final.");

    static void write(Encoder& encoder, std::string_view id, const T& object) {
        refuse_nested_null<T>();
        Codec<T>::write(encoder, id, object);
    }

    static Result<SharedObject> to_share(const Encoder& /*encoder*/, std::shared_ptr<const T> object) {
        return SharedObject{std::move(object), type_key<T>(), write_shared};
    }

    /// The object that `owner` has already, so that its unsaved members stay, or else a new one. Null after a failure.
    template <class Object>
    static T* object_to_fill(Decoder& decoder, std::unique_ptr<Object>& owner, const Location& location) {
        constexpr bool is_kept = Described<T> && !std::is_const_v<Object>;
        if (owner && (is_kept || !Makeable<T>)) return const_cast<T*>(owner.get());
        if constexpr (Makeable<T>) {
            if (!decoder.reserve_memory(location, 1, sizeof(T)) || !is_ready_to_make<T>(decoder, location))
                return nullptr;
            T* object = new T(make<T>(decoder.context()));
            owner.reset(object);
            return object;
        } else {
            decoder.report.fail(location, cannot_make_pointee());
            return nullptr;
        }
    }

    template <class Object>
    static Outcome read(Decoder& decoder, const Value& from, std::unique_ptr<Object>& owner, const Location& location) {
        refuse_nested_null<T>();
        if constexpr (MadeByAdapter<T>) {
            owner.reset();
            if (!decoder.reserve_memory(location, 1, sizeof(T))) return Outcome::failed;
            return read_new<T>(decoder, from, location, lone_move(decoder),
                               [&owner](T&& object, const Location& /*place*/) {
                                   owner = std::make_unique<T>(std::move(object));
                                   return Outcome::done;
                               });
        } else {
            T* object = object_to_fill(decoder, owner, location);
            return object != nullptr ? Codec<T>::read(decoder, from, *object, location) : Outcome::failed;
        }
    }

    static Outcome make_shared(Decoder& decoder, const Value& from, MadeObject& made, const Location& location) {
        refuse_nested_null<T>();
        refuse_unmakeable<T>();
        if constexpr (MadeByAdapter<T>) {
            static_assert(!contents_of<T>.has_reference && !contents_of<T>.has_target,
                          "A shared object must exist before its adapter can be given raw pointers, or objects with a "
                          "key. Give it a default constructor.");
            std::unique_ptr<T> owner;
            const Outcome outcome = read(decoder, from, owner, location);
            // After this failure, the task that would have set `owner` never runs.
            if (outcome == Outcome::done && !owner) return decoder.report.fail(location, made_from_unfilled());
            made.pointer = std::shared_ptr<T>(std::move(owner));
            return outcome;
        } else {
            const Outcome named =
                is_tagged ? check_stored_class(decoder, from, type_key<T>(), location) : Outcome::done;
            if (named != Outcome::done) return named;
            std::unique_ptr<T> owner;
            if (object_to_fill(decoder, owner, location) == nullptr) return Outcome::failed;
            made.pointer = std::shared_ptr<T>(std::move(owner));
            return Outcome::done;
        }
    }

    static Outcome fill_shared(Decoder& decoder, const Value& from, const MadeObject& made, const Location& location) {
        if constexpr (MadeByAdapter<T>) {
            return Outcome::done;
        } else {
            return Codec<T>::read(decoder, from, *static_cast<T*>(made.pointer.get()), location);
        }
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        return detail::probe<T>(decoder, from, location);
    }

private:
    /// A final class of a hierarchy, whose shared objects may be held by pointers to its bases too.
    static constexpr bool is_tagged = FieldsFollowTag<T> && requires(const T& object) { object.cairn_type(); };

    static void write_shared(Encoder& encoder, const SharedObject& shared) {
        const T& object = *static_cast<const T*>(shared.pointer.get());
        if constexpr (is_tagged) {
            write_tagged(encoder, {}, object.cairn_type(), object);
        } else {
            write(encoder, {}, object);
        }
    }
};

CAIRN_API SharedObject registered_object(std::shared_ptr<const void> whole, const Class& type);
CAIRN_API Outcome fill_registered(Decoder& decoder, const Value& from, const MadeObject& made,
                                  const Location& location);

template <Polymorphic Base>
struct Pointee<Base> {
    static_assert(std::has_virtual_destructor_v<Base>, "A base class needs a virtual destructor.");

    static ClassTables classes(const Context& context) { return {context, type_key<Base>()}; }

    static Result<Subclass> class_of(const Context& context, const Base& object) {
        return classes(context).of_object(object.cairn_type(), dynamic_type(object));
    }
    CAIRN_INLINE static void* whole(const Subclass& subclass, const Base& object) {
        return subclass.cast->down(const_cast<Base*>(std::addressof(object)));
    }

    static void write(Encoder& encoder, std::string_view id, const Base& object) {
        const Result<Subclass> found = class_of(encoder.encoding.options().context, object);
        if (found) {
            found->type->write(encoder, id, found->type->name, whole(*found, object));
        } else {
            encoder.out.fail(id, found.error());
        }
    }

    static Result<SharedObject> to_share(const Encoder& encoder, const std::shared_ptr<const Base>& object) {
        const Result<Subclass> found = class_of(encoder.encoding.options().context, *object);
        if (!found) return found.error();
        return registered_object({object, whole(*found, *object)}, *found->type);
    }

    /// The whole object that `owner` has, if it is of this class already, or else a new one. Null after a failure.
    template <class Object>
    static void* object_to_fill(Decoder& decoder, const Subclass& subclass, std::unique_ptr<Object>& owner,
                                const Location& location) {
        const Class& type = *subclass.type;
        if (owner && !std::is_const_v<Object> && !type.is_placeholder() && subclass.cast->down != nullptr &&
            owner->cairn_type() == type.name && check_is_exactly(type, dynamic_type(*owner)))
            return whole(subclass, *owner);
        owner.reset();
        if (!decoder.reserve_memory(location, 1, type.size)) return nullptr;
        const Result<void*> made = type.make(decoder.context());
        if (!made || *made == nullptr) {
            decoder.report.fail(location, made ? factory_disagrees(type.name, std::nullopt) : made.error());
            return nullptr;
        }
        owner.reset(static_cast<Base*>(subclass.cast->up(*made)));
        if (owner->cairn_type() == type.name) return *made;
        decoder.report.fail(location, factory_disagrees(type.name, owner->cairn_type()));
        owner.reset();
        return nullptr;
    }

    template <class Object>
    static Outcome read(Decoder& decoder, const Value& from, std::unique_ptr<Object>& owner, const Location& location) {
        Subclass subclass;
        const Outcome found = classes(decoder.context()).find(decoder, from, subclass, location);
        if (found != Outcome::done) return found;
        void* object = object_to_fill(decoder, subclass, owner, location);
        return object != nullptr ? subclass.type->read(decoder, from, object, location) : Outcome::failed;
    }

    static Outcome make_shared(Decoder& decoder, const Value& from, MadeObject& made, const Location& location) {
        Subclass subclass;
        const Outcome found = classes(decoder.context()).find(decoder, from, subclass, location);
        if (found != Outcome::done) return found;
        std::unique_ptr<Base> owner;
        void* object = object_to_fill(decoder, subclass, owner, location);
        if (object == nullptr) return Outcome::failed;
        made.registered = subclass.type;
        if (subclass.type->share != nullptr) {
            static_cast<void>(owner.release());
            made.pointer = subclass.type->share(object);
        } else {
            made.pointer = std::shared_ptr<void>(std::shared_ptr<Base>(std::move(owner)), object);
        }
        return Outcome::done;
    }

    /// It only forwards, since the address of a DLL's function is no constant.
    static Outcome fill_shared(Decoder& decoder, const Value& from, const MadeObject& made, const Location& location) {
        return fill_registered(decoder, from, made, location);
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        Subclass subclass;
        const Outcome found = classes(decoder.context()).find(decoder, from, subclass, location);
        if (found != Outcome::done || subclass.type->is_placeholder()) return found;
        return subclass.type->probe(decoder, from, location);
    }

    static Result<Subclasses> subclasses(const Context& context) { return classes(context).all(); }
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

    static Outcome read(Decoder& decoder, const Value& from, std::optional<T>& value, const Location& location) {
        refuse_nested_null<T>();
        if (from.type == Type::null || !Makeable<T>) value.reset();
        if (from.type == Type::null) return Outcome::done;
        if constexpr (Makeable<T>) {
            if (!is_ready_to_make<T>(decoder, location)) return Outcome::failed;
            const Outcome outcome = Codec<T>::read(decoder, from, held_to_fill(decoder, value), location);
            if (outcome != Outcome::done) value.reset();
            return outcome;
        } else {
            return read_new<T>(decoder, from, location, lone_move(decoder),
                               [&value](T&& held, const Location& /*place*/) {
                                   value.emplace(std::move(held));
                                   return Outcome::done;
                               });
        }
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        return from.type == Type::null ? Outcome::done : detail::probe<T>(decoder, from, location);
    }
};

template <class Object>
struct Codec<std::unique_ptr<Object>, Shape::unique_pointer> {
    using T = std::remove_const_t<Object>;

    static void write(Encoder& encoder, std::string_view id, const std::unique_ptr<Object>& value) {
        if (value) {
            Pointee<T>::write(encoder, id, *value);
        } else {
            encoder.out.record(id, Type::null, 0);
        }
    }

    static Outcome read(Decoder& decoder, const Value& from, std::unique_ptr<Object>& value, const Location& location) {
        const Outcome outcome =
            from.type == Type::null ? Outcome::done : Pointee<T>::read(decoder, from, value, location);
        if (from.type == Type::null || outcome == Outcome::skipped) value.reset();
        return outcome;
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        return from.type == Type::null ? Outcome::done : Pointee<T>::probe(decoder, from, location);
    }
};

template <class Pointer>
struct Codec<Pointer, Shape::shared_pointer> {
    using T = std::remove_const_t<typename Pointer::element_type>;
    static constexpr bool is_owner = is_a<Pointer, std::shared_ptr>;

    static std::shared_ptr<const T> lock(const Pointer& value) {
        if constexpr (is_owner) {
            return value;
        } else {
            return value.lock();
        }
    }

    /// Its pointer is null where there is no object.
    static Result<SharedObject> object_of(const Encoder& encoder, const Pointer& value) {
        std::shared_ptr<const T> object = lock(value);
        return object ? Pointee<T>::to_share(encoder, std::move(object)) : SharedObject();
    }

    static void write(Encoder& encoder, std::string_view id, const Pointer& value) {
        const Result<SharedObject> object = object_of(encoder, value);
        if (object) {
            encoder.encoding.write_pointer(encoder.out, id, *object, is_owner);
        } else {
            encoder.out.fail(id, object.error());
        }
    }

    static Outcome read(Decoder& decoder, const Value& from, Pointer& value, const Location& location) {
        value.reset();
        if (from.type == Type::null) return Outcome::done;
        const std::optional<std::uint32_t> index = decoder.shared.index_in(from, location);
        return index ? read_index(decoder, *index, value, location) : Outcome::failed;
    }

    static Outcome read_index(Decoder& decoder, std::uint32_t index, Pointer& value, const Location& location) {
        static constexpr SharedType type{type_key<T>(), Pointee<T>::make_shared, Pointee<T>::fill_shared};
        std::shared_ptr<void> object;
        const Outcome outcome = decoder.shared.find_object(index, type, object, location);
        value = std::static_pointer_cast<T>(object);
        return outcome;
    }

    /// An object is made only once, so reading the pointer twice does no harm.
    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        Pointer unused;
        return read(decoder, from, unused, location);
    }
};

} // namespace cairn::detail
