#pragma once

#include <cairn/registry.hpp>

// Values that may be null: optionals and smart pointers.
namespace cairn::detail {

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

    static Outcome read(Decoder& decoder, const Value& from, std::unique_ptr<T>& made, const Location& location) {
        const Outcome outcome = make(decoder, from, made, location);
        return outcome == Outcome::done ? fill(decoder, from, *made, location) : outcome;
    }

    static Outcome make(Decoder& decoder, const Value& from, std::unique_ptr<T>& made, const Location& location) {
        if (!decoder.reserve_memory(location, 1, sizeof(T))) return Outcome::failed;
        if constexpr (std::is_default_constructible_v<T>) {
            made = std::make_unique<T>();
            return Outcome::done;
        } else if constexpr (shape_of<T> == Shape::adapted) {
            return read_new<T>(decoder, from, location, [&](T&& object) {
                made = std::make_unique<T>(std::move(object));
                return Outcome::done;
            });
        } else {
            // The object that is already there is read in place.
            if (made) return Outcome::done;
            const Error error(ErrorCode::invalid,
                              "its type has no default constructor, so it must exist before it is read");
            return decoder.report.fail(location, error);
        }
    }

    static Outcome fill(Decoder& decoder, const Value& from, T& object, const Location& location) {
        refuse_nested_null<T>();
        if constexpr (shape_of<T> == Shape::adapted && !std::is_default_constructible_v<T>) {
            return Outcome::done;
        } else {
            return Codec<T>::read(decoder, from, object, location);
        }
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        return detail::probe<T>(decoder, from, location);
    }
};

CAIRN_API Error unregistered_type(std::string_view name);
CAIRN_API Error factory_disagrees(std::string_view wanted, std::optional<std::string_view> made);

template <Polymorphic Base>
struct Pointee<Base> {
    static_assert(std::has_virtual_destructor_v<Base>, "A base class needs a virtual destructor.");
    using Types = const Registry<Base>;
    using Class = typename Types::Entry;

    static Result<const Class*> class_to_write(const Encoder& encoder, std::string_view name) {
        Types* types = encoder.encoding.options().context.find<Types>();
        if (types == nullptr) return missing_from_context(name_of_type<Registry<Base>>());
        if (const Class* type = types->find(name)) return type;
        return unregistered_type(name);
    }

    /// Null if there is no registry, or it knows neither the name nor a placeholder.
    static const Class* class_to_read(const Decoder& decoder, std::string_view stored_name) {
        Types* types = decoder.context().find<Types>();
        if (types == nullptr) return nullptr;
        const Class* type = types->find(types->current_name(stored_name));
        return type == nullptr && types->placeholder_ ? types->find(*types->placeholder_) : type;
    }

    static void write(Encoder& encoder, std::string_view id, const Base& object) {
        const Result<const Class*> type = class_to_write(encoder, object.cairn_type());
        if (type) {
            (*type)->write(encoder, id, (*type)->name, object);
        } else {
            encoder.out.fail(id, type.error());
        }
    }

    /// `make` and `fill` in one, which looks the type up only once.
    static Outcome read(Decoder& decoder, const Value& from, std::unique_ptr<Base>& made, const Location& location) {
        const Class* type = nullptr;
        Outcome outcome = find_class(decoder, from, location, type);
        if (outcome == Outcome::done) outcome = make(decoder, *type, made, location);
        return outcome == Outcome::done ? type->read(decoder, from, *made, location) : outcome;
    }

    static Outcome make(Decoder& decoder, const Value& from, std::unique_ptr<Base>& made, const Location& location) {
        const Class* type = nullptr;
        const Outcome found = find_class(decoder, from, location, type);
        return found == Outcome::done ? make(decoder, *type, made, location) : found;
    }

    static Outcome make(Decoder& decoder, const Class& type, std::unique_ptr<Base>& made, const Location& location) {
        if (!decoder.reserve_memory(location, 1, type.size)) return Outcome::failed;
        Result<std::unique_ptr<Base>> object = type.make(decoder.context());
        if (!object) return decoder.report.fail(location, object.error());
        if (!*object) return decoder.report.fail(location, factory_disagrees(type.name, std::nullopt));
        if ((*object)->cairn_type() != type.name)
            return decoder.report.fail(location, factory_disagrees(type.name, (*object)->cairn_type()));
        made = std::move(*object);
        return Outcome::done;
    }

    static Outcome fill(Decoder& decoder, const Value& from, Base& object, const Location& location) {
        return decoder.context().find<Types>()->find(object.cairn_type())->read(decoder, from, object, location);
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        const Class* type = nullptr;
        const Outcome found = find_class(decoder, from, location, type);
        return found == Outcome::done && type->probe != nullptr ? type->probe(decoder, from, location) : found;
    }

    static Result<Subclasses> subclasses(const Context& context) {
        Types* types = context.find<Types>();
        if (types == nullptr) return missing_from_context(name_of_type<Registry<Base>>());
        Subclasses all{.has_placeholder = types->placeholder_.has_value()};
        for (const auto& [name, type] : types->types_) {
            if (type.describe != nullptr) all.each.push_back({name, type.describe});
        }
        for (const auto& [former, name] : types->renamed_) all.renamed.push_back({former, types->current_name(former)});
        return all;
    }

private:
    static Outcome find_class(Decoder& decoder, const Value& from, const Location& location, const Class*& type) {
        if (decoder.context().find<Types>() == nullptr)
            return decoder.report.fail(location, missing_from_context(name_of_type<Registry<Base>>()));
        Value name;
        if (!find_tagged(decoder, from, type_id, name, location)) return Outcome::failed;
        type = class_to_read(decoder, text_of(name.bytes));
        return type != nullptr ? Outcome::done : decoder.report.unknown_name(location, "type", name);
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

    static Outcome read(Decoder& decoder, const Value& from, std::optional<T>& value, const Location& location) {
        refuse_nested_null<T>();
        value.reset();
        if (from.type == Type::null) return Outcome::done;
        if constexpr (std::is_default_constructible_v<T>) {
            const Outcome outcome = Codec<T>::read(decoder, from, value.emplace(), location);
            if (outcome != Outcome::done) value.reset();
            return outcome;
        } else {
            return read_new<T>(decoder, from, location, [&](T&& held) {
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
        std::unique_ptr<T> object(const_cast<T*>(value.release()));
        if (from.type == Type::null) return Outcome::done;
        const Outcome outcome = Pointee<T>::read(decoder, from, object, location);
        if (outcome != Outcome::skipped) value = std::move(object);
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

    /// Its pointer is null where there is no object.
    static SharedObject object_of(const Pointer& value) {
        if constexpr (is_owner) {
            return {value, type_key<T>(), write_object};
        } else {
            return {value.lock(), type_key<T>(), write_object};
        }
    }

    static void write(Encoder& encoder, std::string_view id, const Pointer& value) {
        encoder.encoding.write_pointer(encoder.out, id, object_of(value), is_owner);
    }

    static Outcome read(Decoder& decoder, const Value& from, Pointer& value, const Location& location) {
        value.reset();
        if (from.type == Type::null) return Outcome::done;
        const std::optional<std::uint32_t> index = decoder.shared.index_in(from, location);
        return index ? read_index(decoder, *index, value, location) : Outcome::failed;
    }

    static Outcome read_index(Decoder& decoder, std::uint32_t index, Pointer& value, const Location& location) {
        static constexpr SharedType type{type_key<T>(), make_object, fill_object};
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

private:
    static void write_object(Encoder& encoder, const SharedObject& object) {
        Pointee<T>::write(encoder, {}, *static_cast<const T*>(object.pointer.get()));
    }

    static Outcome make_object(Decoder& decoder, const Value& from, std::shared_ptr<void>& made,
                               const Location& location) {
        std::unique_ptr<T> object;
        const Outcome outcome = Pointee<T>::make(decoder, from, object, location);
        made = std::shared_ptr<T>(std::move(object));
        return outcome;
    }

    static Outcome fill_object(Decoder& decoder, const Value& from, const std::shared_ptr<void>& made,
                               const Location& location) {
        return Pointee<T>::fill(decoder, from, *static_cast<T*>(made.get()), location);
    }
};

} // namespace cairn::detail
