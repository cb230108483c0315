#pragma once

#include <cairn/detail/reflect/state/decoder.hpp>
#include <cairn/fields.hpp>

namespace cairn {

namespace detail {
/// A `Catalogue` without its type.
class CAIRN_API Definitions {
public:
    using MakePlaceholder = std::function<std::shared_ptr<const void>(std::string_view key)>;

    Definitions();
    Definitions(Definitions&& other) noexcept;
    Definitions& operator=(Definitions&& other) noexcept;
    ~Definitions();

    Result<void> add(std::string_view key, const void* definition);
    void formerly(std::string_view key, std::string_view former);
    bool remove(std::string_view key);
    /// `size` is that of what `make` makes.
    void use_placeholders(MakePlaceholder make, std::size_t size);

    [[nodiscard]] const void* find(std::string_view key) const;
    [[nodiscard]] std::optional<std::string_view> key_of(const void* definition) const;
    [[nodiscard]] bool is_placeholder(const void* definition) const;

    /// Finds what a stored key means. `type` is for messages.
    Outcome read(Decoder& decoder, std::string_view key, std::string_view type, const void*& found,
                 const Location& location) const;

private:
    struct State;

    State& state();

    /// Null while it is empty.
    std::unique_ptr<State> state_;
};

CAIRN_API Error not_in_catalogue(std::string_view type);
} // namespace detail

/// The keys of a game's definitions of one type, such as its kinds of item. With one in the context of `save` and
/// `load`, a `const T*` is stored as its key. `CAIRN_DEFINITION(T)` must name the type.
/// Any number of threads may use it while nobody changes it.
template <class T>
class Catalogue {
public:
    /// Borrows the definition, which must stay where it is. Fails if the key is taken, or the definition has one.
    Result<void> add(std::string_view key, const T& definition) {
        return definitions_.add(key, std::addressof(definition));
    }
    void add(std::string_view key, const T&& definition) = delete;

    /// Lets files that say `former` load the definition `key`, which may have been renamed in its turn.
    void formerly(std::string_view key, std::string_view former) { definitions_.formerly(key, former); }

    /// Call it before a definition is destroyed. Returns whether the key was there.
    bool remove(std::string_view key) { return definitions_.remove(key); }

    /// From now on an unknown key loads as a placeholder, with a notice, and is saved again as it was. `make` takes
    /// the key and returns a `T`. It is called once for each key, and the catalogue keeps the result while it lives.
    template <class Make>
    void use_placeholders(Make make) {
        using Made = std::invoke_result_t<const Make&, std::string_view>;
        definitions_.use_placeholders(
            [make](std::string_view key) { return std::shared_ptr<const T>(new const Made(make(key))); }, sizeof(Made));
    }

    /// The definition with this key or former key, or null. It finds no placeholder.
    [[nodiscard]] const T* find(std::string_view key) const { return static_cast<const T*>(definitions_.find(key)); }
    /// The key of a definition or of a placeholder. It lasts until that is removed.
    [[nodiscard]] std::optional<std::string_view> key_of(const T& definition) const {
        return definitions_.key_of(std::addressof(definition));
    }
    [[nodiscard]] bool is_placeholder(const T& definition) const {
        return definitions_.is_placeholder(std::addressof(definition));
    }

private:
    friend struct detail::Access;

    detail::Definitions definitions_;
};

} // namespace cairn

/// Says that pointers to this class lead to definitions in a `Catalogue`, and not to objects in the saved document.
/// It stands in the class's namespace, or in the global one. The class needs no description.
#define CAIRN_DEFINITION(...)                                                                                          \
    constexpr void cairn_is_definition [[maybe_unused]] (::cairn::Tag<__VA_ARGS__>) {}                                 \
    static_assert(true)
