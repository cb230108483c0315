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

    /// Fails unless both parts can name an XML element.
    Status check() const;
    /// Splits `Section.Option` at its first dot.
    static Result<Name> parse(std::string_view full_name);

    struct Hash {
        std::size_t operator()(const Name& name) const noexcept;
    };
};

} // namespace cairn::config
