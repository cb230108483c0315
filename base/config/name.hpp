#pragma once

#include <cairn/result.hpp>

#include "core/text.hpp"

namespace cairn::config {

/// An option's section and name, borrowed. Letter case makes no difference.
struct Name {
    std::string_view section;
    std::string_view option;

    bool operator==(const Name& other) const {
        return core::equal_ignoring_case(option, other.option) && core::equal_ignoring_case(section, other.section);
    }

    struct Hash {
        std::size_t operator()(const Name& name) const noexcept;
    };
};

/// A name as it is typed: `Section.Option`, split at the first dot. Either part may be in double quotes.
struct FullName {
    std::string section;
    std::string option;

    [[nodiscard]] Name name() const { return {section, option}; }

    static Result<FullName> parse(std::string_view text);
    /// Where the `=` after the name is in `Section.Option=value`, or `npos`.
    static std::size_t find_equals(std::string_view text);
};

} // namespace cairn::config
