#pragma once

#include <cairn/detail/attributes.hpp>

#include <concepts>
#include <string>
#include <string_view>

namespace cairn {

/// The name of a file or a folder. Text is UTF-8, on Windows too.
class CAIRN_API FileName {
public:
    FileName() = default;
    /// Null, as `getenv` may give, is the empty name.
    FileName(const char* text) : text_(text != nullptr ? text : "") {}
    FileName(std::string text) : text_(std::move(text)) {}
    FileName(std::string_view text) : text_(text) {}
    FileName(const char8_t* text) : FileName(std::u8string_view(text)) {}
    FileName(const std::u8string& text) : FileName(std::u8string_view(text)) {}
    FileName(std::u8string_view text) : text_(text.begin(), text.end()) {}

    /// From a `std::filesystem::path`. It is a template so that nobody else pays for that header.
    template <class Path>
        requires requires(const Path& path) {
            { path.generic_u8string() } -> std::same_as<std::u8string>;
        }
    FileName(const Path& path) : FileName(path.u8string()) {}

    [[nodiscard]] const std::string& text() const CAIRN_LIFETIMEBOUND { return text_; }
    [[nodiscard]] bool empty() const { return text_.empty(); }

    /// The folder that holds it: "." for a bare name.
    [[nodiscard]] FileName parent() const;
    /// Its last part.
    [[nodiscard]] std::string leaf() const;
    /// `name` inside this folder, or `name` itself if that is absolute.
    [[nodiscard]] FileName operator/(const FileName& name) const;

    friend bool operator==(const FileName&, const FileName&) = default;

private:
    std::string text_;
};

} // namespace cairn
