#pragma once

#include <cairn/option.hpp>

#include "config/document.hpp"

namespace cairn::config {

/// An option's text in one layer.
struct Stored {
    std::string text{};
    std::string fault{}; ///< As `Document::Option::fault`.
    std::shared_ptr<const std::string> file{};
    std::size_t line = 0;
    std::size_t position = ~std::size_t{0}; ///< Among its file's options.
    /// Bad text is told of once, not on every read.
    mutable bool was_noticed = false;
};

/// Everything known about one option.
struct Setting {
    std::string section;
    std::string option;

    std::optional<Stored> shipped{};
    std::optional<Stored> user{};
    std::optional<Stored> overridden{};
    /// The change that the next save makes to the user's file. For `set`, `unsaved_value` stands in for `user`.
    std::optional<Edit::Kind> unsaved{};
    Stored unsaved_value{};
    std::optional<std::string> default_text{};
    /// From the last `get`, so that a console can't set text that the game can't read.
    bool (*is_readable)(std::string_view) = nullptr;

    std::vector<Setting*> former{};
    /// Those that have this one as a former name.
    std::vector<Setting*> successors{};
    /// The latest is kept for `list`; earlier ones live only as long as their handles.
    std::shared_ptr<detail::Declaration> declaration{};
    std::vector<std::weak_ptr<detail::Declaration>> declarations{};

    [[nodiscard]] Name name() const { return {section, option}; }
    /// Its text in one layer, under its own name or else a former one. Null if there is none.
    [[nodiscard]] const Stored* in(Layer layer) const;
    /// Whether the user's file or the shipped one gives it a value.
    [[nodiscard]] bool is_in_a_file() const;
    /// Whether some layer, or the code, gives it a value.
    [[nodiscard]] bool is_known() const;
};

/// From the top down, without the code's own default.
inline constexpr std::array stored_layers{Layer::override, Layer::user, Layer::shipped};

/// What a declaration takes, for messages: "a whole number from 4 to 64".
std::string legal_values(const OptionInfo& info);

/// Gives `declaration` the best legal value that the layers hold, and says whether it changed.
bool resolve(const Setting& setting, detail::Declaration& declaration, std::vector<Notice>& notices);

/// The notice for text that can't be used, unless one was given already.
void complain(const Setting& setting, const Stored& stored, const std::string& wanted, const std::string& stand_in,
              std::vector<Notice>& notices);

OptionInfo describe(const Setting& setting);

} // namespace cairn::config
