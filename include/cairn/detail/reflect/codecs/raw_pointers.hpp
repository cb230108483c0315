#pragma once

#include <cairn/catalogue.hpp>
#include <cairn/detail/reflect/codecs/targets.hpp>

// Raw pointers, which are stored as the key of their object. Beside `write` and `read`, each codec has what a column
// needs:
//
//     Stored, StoredView                                        the key, as it is read and as it is written
//     Result<std::optional<StoredView>> key_of(encoder, pointer)
//     Outcome restore(decoder, site, key, pointer, location)    `pointer` is null; `site` is kept for the next row
namespace cairn::detail {

namespace definition_search {

/// It finds the `cairn_is_definition` of any base, or else the overload here.
template <class T>
struct AnyBase : CairnGlobalNamespace {
    template <class Base>
        requires std::is_base_of_v<Base, T>
    operator Tag<Base>() const;
};
bool cairn_is_definition(...);

template <class T>
concept HasNoDefinitionAsBase = std::is_same_v<decltype(cairn_is_definition(AnyBase<T>())), bool>;

} // namespace definition_search

template <class T>
struct KeyOfClass {
    /// Each of the classes that derive from `T` has its own.
    using Stored = Record;
    static constexpr std::string_view id{};
};
template <HasKey T>
struct KeyOfClass<T> {
    using Stored = typename Keys<T>::Stored;
    static constexpr std::string_view id = Members<T>::fields[Keys<T>::first].ids.current;
};

CAIRN_API void write_key(Output& out, std::string_view id, const KeyView& key);
/// For a pointer to a base without a key. Nothing after a failure.
CAIRN_API std::optional<KeyView> read_any_key(Decoder& decoder, const Value& from, const Location& location);

template <class Pointer>
struct Codec<Pointer, Shape::reference> {
    using T = std::remove_cv_t<std::remove_pointer_t<Pointer>>;
    static constexpr bool may_be_saved = HasKey<T> || definition_search::HasNoDefinitionAsBase<T>;
    static_assert(may_be_saved, "A pointer to a subclass of a definition needs its own CAIRN_DEFINITION(Subclass), and "
                                "a cairn::Catalogue<Subclass> in the context. An object may be in several catalogues.");
    static_assert(HasKey<T> || std::is_polymorphic_v<T> || !may_be_saved,
                  "A raw pointer is saved as the key of its object, and this class has none. Among its fields, write "
                  "CAIRN_KEY(member) or list a cairn::AutoKey. For a definition, add CAIRN_DEFINITION(Type). If the "
                  "pointer owns its object, use std::unique_ptr.");

    using Stored = typename KeyOfClass<T>::Stored;
    using StoredView = std::conditional_t<NumberKey<Stored>, Stored, std::string_view>;
    static constexpr PointerType type{type_key<T>(), KeyOfClass<T>::id};

    CAIRN_INLINE static Result<std::optional<StoredView>> key_of(Encoder& encoder, Pointer pointer) {
        if (pointer == nullptr) return std::optional<StoredView>();
        KeyView key;
        if (!encoder.encoding.find_key(encoder.out, type, pointer, key))
            return encoder.encoding.why_no_key(type, pointer);
        if constexpr (NumberKey<Stored>) {
            return std::optional(static_cast<Stored>(key.number));
        } else {
            return std::optional(key.text);
        }
    }

    static void write(Encoder& encoder, std::string_view id, Pointer pointer) {
        KeyView key;
        if (pointer == nullptr || encoder.encoding.find_key(encoder.out, type, pointer, key)) {
            write_key(encoder.out, id, key);
        } else {
            encoder.out.fail(id, encoder.encoding.why_no_key(type, pointer));
        }
    }

    CAIRN_INLINE static Outcome restore(Decoder& decoder, Links::Site& site, const KeyView& key, Pointer& pointer,
                                        const Location& location) {
        if (site.position == nullptr && !decoder.links.add_site(type, key.type, location, site)) return Outcome::failed;
        const std::optional<std::uint64_t> kept =
            key.type == Type::string ? decoder.links.keep_text(key.text, location) : key.number;
        if (!kept) return Outcome::failed;
        decoder.postponed.note_wait();
        const std::size_t bytes = decoder.links.add(site, static_cast<void*>(&pointer), *kept);
        return decoder.budget.take_memory(bytes) ? Outcome::done : decoder.report.too_much_memory(location);
    }

    static Outcome read(Decoder& decoder, const Value& from, Pointer& pointer, const Location& location) {
        pointer = nullptr;
        if (from.type == Type::null) return Outcome::done;
        Links::Site site;
        if constexpr (HasKey<T>) {
            Stored key{};
            const Outcome outcome = Codec<Stored>::read(decoder, from, key, location);
            return outcome == Outcome::done ? restore(decoder, site, view_of_key(key), pointer, location) : outcome;
        } else {
            const std::optional<KeyView> key = read_any_key(decoder, from, location);
            return key ? restore(decoder, site, *key, pointer, location) : Outcome::failed;
        }
    }
};

template <class Pointer>
struct Codec<Pointer, Shape::definition> {
    using T = std::remove_cv_t<std::remove_pointer_t<Pointer>>;
    static_assert(std::is_const_v<std::remove_pointer_t<Pointer>>,
                  "Changes to a definition aren't saved. Make this a pointer to const.");

    using Stored = std::string;
    using StoredView = std::string_view;

    static Result<std::optional<StoredView>> key_of(Encoder& encoder, Pointer pointer) {
        if (pointer == nullptr) return std::optional<StoredView>();
        const auto* catalogue = encoder.encoding.options().context.find<const Catalogue<T>>();
        if (catalogue == nullptr) return missing_from_context(name_of_type<Catalogue<T>>());
        if (const std::optional<StoredView> key = catalogue->key_of(*pointer)) return key;
        return not_in_catalogue(name_of_type<T>());
    }

    static void write(Encoder& encoder, std::string_view id, Pointer pointer) {
        const Result<std::optional<StoredView>> key = key_of(encoder, pointer);
        if (key) {
            write_key(encoder.out, id, *key ? view_of_key(**key) : KeyView());
        } else {
            encoder.out.fail(id, key.error());
        }
    }

    static Outcome restore(Decoder& decoder, Links::Site& /*site*/, const KeyView& key, Pointer& pointer,
                           const Location& location) {
        const auto* catalogue = decoder.context().find<const Catalogue<T>>();
        if (catalogue == nullptr)
            return decoder.report.fail(location, missing_from_context(name_of_type<Catalogue<T>>()));
        const void* found = nullptr;
        const Outcome outcome =
            Access::definitions(*catalogue).read(decoder, key.text, name_of_type<T>(), found, location);
        pointer = static_cast<Pointer>(const_cast<void*>(found));
        return outcome;
    }

    static Outcome read(Decoder& decoder, const Value& from, Pointer& pointer, const Location& location) {
        pointer = nullptr;
        if (from.type == Type::null) return Outcome::done;
        if (from.type != Type::string) return decoder.report.mismatch(location, from, Type::string);
        Links::Site site;
        return restore(decoder, site, view_of_key(text_of(from.bytes)), pointer, location);
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        Pointer unused = nullptr;
        return read(decoder, from, unused, location);
    }
};

} // namespace cairn::detail
