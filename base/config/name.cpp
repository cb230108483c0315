#include "config/name.hpp"

#include "backend/xml/xml_text.hpp"

namespace cairn::config {

Status Name::check() const {
    for (const std::string_view part : {section, option}) {
        if (backend::is_xml_name(part)) continue;
        return Error(ErrorCode::invalid, core::quoted(part) +
                                             " can't name a section or an option; start with a letter, "
                                             "and use only letters, digits, _ and -");
    }
    return {};
}

Result<Name> Name::parse(std::string_view full_name) {
    const std::size_t dot = full_name.find('.');
    if (dot == std::string_view::npos)
        return Error(ErrorCode::invalid, "wanted Section.Option, found " + core::quoted(full_name));
    const Name name{full_name.substr(0, dot), full_name.substr(dot + 1)};
    return name.check().and_then([&] { return Result<Name>(name); });
}

std::size_t Name::Hash::operator()(const Name& name) const noexcept {
    return static_cast<std::size_t>(
        core::hash(name.option, core::hash(name.section, core::hash_start, core::lower), core::lower));
}

} // namespace cairn::config
