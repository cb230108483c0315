#include <cairn/detail/reflect/codecs/pointers.hpp>

#include "core/text.hpp"
#include "schema/reading_rules.hpp"

#include <cstring>
#include <ranges>

// The classes in a context's registries.
namespace cairn::detail {

std::string_view current_name(const Renames& renames, std::string_view stored,
                              FunctionRef<bool(std::string_view)> exists) {
    std::string_view name = stored;
    // The count ends a cycle of renames.
    for (std::size_t step = 0; step < renames.size() && !exists(name); ++step) {
        const auto found = renames.find(name);
        if (found == renames.end()) break;
        name = found->second;
    }
    return name;
}

const BaseCast* find_cast(std::span<const BaseCast> casts, const TypeKey& base) {
    const auto found = std::ranges::find(casts, base, &BaseCast::base);
    return found != casts.end() ? &*found : nullptr;
}

Status ClassTable::add(Class type) {
    const std::string name = type.name;
    if (classes_.contains(name))
        return Error(ErrorCode::already_exists, "the registry already has a type named " + core::quoted(name));
    if (type.is_placeholder()) placeholders_.push_back(name);
    classes_[name] = std::move(type);
    return {};
}

bool ClassTable::remove(const std::string& name) {
    std::erase(placeholders_, name);
    return classes_.erase(name) != 0;
}

const Class* ClassTable::find(std::string_view name) const {
    const auto found = classes_.find(name);
    return found != classes_.end() ? &found->second : nullptr;
}

std::string_view ClassTable::current_name(std::string_view stored) const {
    return detail::current_name(renames_, stored, [this](std::string_view name) { return classes_.contains(name); });
}

template <class Ask>
Subclass ClassTables::first_answer(const Ask& ask) const {
    for (const bool wants_own : {true, false}) {
        for (const Context::Entry& entry : context_.entries_) {
            if (entry.classes == nullptr || (entry.classes->base_ == base_) != wants_own) continue;
            if (const Subclass answer = ask(*entry.classes)) return answer;
        }
    }
    return {};
}

Subclass ClassTables::as_subclass(const Class* type) const {
    const BaseCast* cast = type != nullptr ? find_cast(type->casts, base_) : nullptr;
    return cast != nullptr ? Subclass{type, cast} : Subclass();
}

bool ClassTables::serves(const ClassTable& table) const {
    const auto derives = [&](const auto& entry) { return static_cast<bool>(as_subclass(&entry.second)); };
    return table.base_ == base_ || std::ranges::any_of(table.classes_, derives);
}

Status ClassTables::check_is_served() const {
    const auto is_its_registry = [&](const Context::Entry& entry) {
        return entry.classes != nullptr && serves(*entry.classes);
    };
    if (std::ranges::any_of(context_.entries_, is_its_registry)) return {};
    const Error missing = missing_from_context("cairn::Registry<" + std::string(base_.name) + '>');
    return missing.with_cause(missing.cause() + ", or that of a base with a class that derives from this one");
}

Result<Subclass> ClassTables::of_object(std::string_view name, const std::type_info* exact_type) const {
    const Subclass found = first_answer([&](const ClassTable& table) { return as_subclass(table.find(name)); });
    if (found && found.cast->down == nullptr)
        return Error(ErrorCode::invalid, "a pointer to a virtual base needs RTTI to be saved");
    if (found) return check_is_exactly(*found.type, exact_type).transform([&] { return found; });
    if (first_answer([&](const ClassTable& table) { return Subclass{table.find(name)}; })) {
        return Error(ErrorCode::invalid, "the registry doesn't know that the type " + core::quoted(name) +
                                             " derives from " + std::string(base_.name) +
                                             "; add CAIRN_BASE or CAIRN_UNSAVED_BASE to its fields");
    }
    if (const Status served = check_is_served(); !served) return served.error();
    return Error(ErrorCode::unknown_name, "the type " + core::quoted(name) + " is not in the registry");
}

Subclass ClassTables::of_stored_name(std::string_view name) const {
    bool is_other_class = false;
    const Subclass named = first_answer([&](const ClassTable& table) {
        const Class* type = table.find(table.current_name(name));
        const Subclass found = as_subclass(type);
        is_other_class = is_other_class || (type != nullptr && !found && serves(table));
        return found;
    });
    if (named || is_other_class) return named;
    return first_answer([&](const ClassTable& table) {
        Subclass latest;
        for (const std::string& placeholder : table.placeholders_) {
            if (const Subclass fitting = as_subclass(table.find(placeholder))) latest = fitting;
        }
        return latest;
    });
}

Outcome ClassTables::find(Decoder& decoder, const Value& from, Subclass& found, const Location& location) const {
    const Result<Value> tag = schema::find_tagged(from, type_id);
    const std::string_view name = tag ? text_of(tag->bytes) : "";
    if (tag) found = of_stored_name(name);
    if (found) return Outcome::done;
    if (const Status served = check_is_served(); !served) return decoder.report.fail(location, served.error());
    if (!tag) return decoder.report.fail(location, tag.error());
    const Subclass other = first_answer([&](const ClassTable& table) {
        const Class* type = table.find(table.current_name(name));
        return Subclass{type != nullptr && serves(table) ? type : nullptr};
    });
    if (!other) return decoder.report.unknown_name(location, "type", *tag);
    return decoder.report.fail(location, Error(ErrorCode::wrong_type, "wanted a " + std::string(base_.name) +
                                                                          ", found the type " + core::quoted(name)));
}

Subclass ClassTables::of_type(const TypeKey& type) const {
    return first_answer([&](const ClassTable& table) {
        for (const auto& [name, each] : table.classes_) {
            if (each.casts.front().base == type) return as_subclass(&each);
        }
        return Subclass();
    });
}

Result<Subclasses> ClassTables::all() const {
    if (const Status served = check_is_served(); !served) return served.error();
    Subclasses all;
    first_answer([&](const ClassTable& table) {
        for (const auto& [name, type] : table.classes_) {
            if (!as_subclass(&type)) continue;
            if (type.is_placeholder()) {
                all.has_placeholder = true;
            } else if (of_stored_name(name).type == &type) {
                all.each.push_back({name, type.describe});
            }
        }
        for (const auto& [former, name] : table.renames_) {
            const std::string_view current = table.current_name(former);
            if (of_stored_name(former).type == table.find(current)) all.renamed.push_back({former, current});
        }
        return Subclass();
    });
    return all;
}

Outcome check_stored_class(Decoder& decoder, const Value& from, const TypeKey& type, const Location& location) {
    const Result<Value> tag = schema::find_tagged(from, type_id);
    const ClassTables classes(decoder.context(), type);
    // Without a registry, a former name can't be told from that of another class.
    if (!tag || !classes.of_type(type)) return Outcome::done;
    Subclass found;
    return classes.find(decoder, from, found, location);
}

bool are_different_types(const std::type_info* one, const std::type_info* other) {
    // Each shared library may have its own copy.
    return one != nullptr && other != nullptr && one != other && std::strcmp(one->name(), other->name()) != 0;
}

Status check_is_exactly(const Class& type, const std::type_info* exact_type) {
    if (!are_different_types(type.exact_type, exact_type)) return {};
    return Error(ErrorCode::invalid, "calls itself " + core::quoted(type.name) + ", but is not of the class " +
                                         std::string(type.casts.front().base.name) +
                                         ", so it would be cut down to that; override cairn_type() in its own "
                                         "class, and add that to the registry");
}

Error sliced_object(std::string_view base) {
    return {ErrorCode::invalid, "is of a subclass of " + std::string(base) +
                                    ", and would be cut down to that; use its own type, or the unique_ptr or "
                                    "shared_ptr that holds it, with a cairn::Registry"};
}

Error factory_disagrees(std::string_view wanted, std::optional<std::string_view> made) {
    return {ErrorCode::invalid,
            "the type registered as " + core::quoted(wanted) +
                (made ? " calls itself " + core::quoted(*made) : " has a factory that returned null")};
}

SharedObject registered_object(std::shared_ptr<const void> whole, const Class& type) {
    const auto write = [](Encoder& encoder, const SharedObject& self) {
        self.registered->write(encoder, {}, self.registered->name, self.pointer.get());
    };
    return {std::move(whole), type.casts.front().base, write, &type};
}

Outcome fill_registered(Decoder& decoder, const Value& from, const MadeObject& made, const Location& location) {
    return made.registered->read(decoder, from, made.pointer.get(), location);
}

} // namespace cairn::detail
