#include "schema/checker.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "schema/conform.hpp"
#include "schema/numbers.hpp"
#include "stream/comment_keys.hpp"
#include "stream/references.hpp"
#include "stream/scalar.hpp"

// The walk, and every kind of value but structs and what has a `$type`.
namespace cairn {
namespace schema {

namespace {

/// Whether a shared object's `$type` gives it the same class behind a pointer of either type.
bool may_be_both(const Value& object, const StoredType& one, const StoredType& other) {
    const Result<Value> name = find_tagged(object, detail::type_id);
    if (!name) return false;
    const auto class_behind = [&](const StoredType& type) {
        const Member* alternative = type.kind == Kind::base ? type.find_alternative(text_of(name->bytes)) : nullptr;
        return alternative != nullptr ? alternative->type : &type;
    };
    return class_behind(one) == class_behind(other);
}

} // namespace

Checker::Step::Step(Checker& checker, std::string_view id, std::size_t index) : checker_(checker) {
    checker_.path_.emplace_back(id, index);
}

Checker::Checker(View document, const CheckOptions& options, CheckScope scope, bool is_json)
    : document_(document), options_(options), scope_(scope),
      mixed_ids_(is_json ? MixedIds::refuse_single : MixedIds::refuse), shared_(document, options.limits) {}

std::vector<Error> Checker::check_document(const StoredType& root) {
    if (const Status fits = check_unpacked_limits(document_, options_.limits); !fits) {
        report(fits.error());
    } else if (const std::optional<Value> sole = sole_value(document_); sole && !is_own_list(root, sole->type)) {
        const Step step(*this, {}, 0);
        check(*sole, Cursor(&root));
    } else {
        check({Type::list, document_.bytes()}, Cursor(&root));
    }
    for (; !unchecked_objects_.empty(); unchecked_objects_.pop_front()) {
        const SharedTable::Object& object = *unchecked_objects_.front();
        const Step array(*this, detail::shared_id);
        const Step element(*this, {}, object.index);
        check(object.value(), Cursor(object.read_as));
    }
    return std::move(mistakes_);
}

void Checker::check(const Value& value, const Cursor& at) {
    if (value.type == Type::null && at.may_be_null()) return;
    const StoredType& own = *at.type();
    stream::ScalarBytes count{};
    switch (own.kind) {
    case Kind::scalar: accept(check_scalar(value, own, at.range())); break;
    case Kind::text:
    case Kind::blob:
        if (expect(value, own.kind == Kind::text ? Type::string : Type::blob)) check_size(value.bytes.size(), own);
        break;
    case Kind::null: expect(value, Type::null); break;
    case Kind::block: expect(value, Type::list); break;
    case Kind::duration: accept(detail::read_time(value, own.tick, own.number, count.data())); break;
    case Kind::enumeration: check_enumerator(value, own); break;
    case Kind::flags: check_flags(value, own); break;
    case Kind::sequence: check_sequence(value, at); break;
    case Kind::map: check_map(value, at); break;
    case Kind::shared: check_pointer(value, own); break;
    case Kind::tuple:
        if (expect(value, Type::list)) check_tuple(value.bytes.subspan(1), at);
        break;
    case Kind::structure:
        if (expect(value, Type::list)) check_struct(value.bytes.subspan(1), at);
        break;
    case Kind::variant:
    case Kind::base: check_choice(value, own); break;
    case Kind::either: check_either(value, at); break;
    case Kind::any:
    case Kind::optional:
    case Kind::alias: break;
    }
}

void Checker::check_size(std::uint64_t size, const StoredType& type) {
    if (size > type.capacity) report(too_many(size, type.capacity));
}

void Checker::check_enumerator(const Value& value, const StoredType& type) {
    std::int64_t number = 0;
    if (value.type == Type::string) {
        if (type.find(text_of(value.bytes)) == nullptr)
            report(unknown_enumerator(text_of(value.bytes), nearest(text_of(value.bytes), type)));
    } else if (!type.has_numbers || !detail::read_scalar(value, number)) {
        expect(value, Type::string);
    } else if (std::ranges::count(type.members, number, &Member::number) == 0) {
        report(Error(ErrorCode::unknown_name, "unknown enumerator " + std::to_string(number)));
    }
}

void Checker::check_flags(const Value& value, const StoredType& type) {
    if (value.type == Type::string) {
        for (const std::string_view name : split_flags(text_of(value.bytes))) {
            if (!has_stopped() && type.find(name) == nullptr) report(unknown_enumerator(name, nearest(name, type)));
        }
    } else if (const std::optional<std::int64_t> bits = flag_bits(value); bits && type.has_numbers) {
        std::int64_t named = 0;
        for (const Member& flag : type.members) {
            const bool is_set = (flag.number & ~*bits) == 0;
            if (is_set) named |= flag.number;
        }
        if (named != *bits) report(nameless_flags(value));
    } else {
        expect(value, Type::string);
    }
}

void Checker::check_sequence(const Value& value, const Cursor& at) {
    const StoredType& type = *at.type();
    const Cursor at_element = at.part(0);
    if (value.type == Type::string && type.is_char_array()) {
        check_size(value.bytes.size() + 1, type);
        return;
    }
    const Result<Column> elements = elements_of(value, mixed_ids_);
    if (!elements) {
        report(elements.error());
        return;
    }
    const bool is_bitset = type.sequence == StoredType::Sequence::bitset;
    if (type.engine_bits != 0 && elements->count != type.capacity) {
        report(Error(ErrorCode::out_of_range, "wanted the " + std::to_string(type.capacity) +
                                                  " numbers of a random engine, found " +
                                                  std::to_string(elements->count)));
    } else if (type.sequence == StoredType::Sequence::array && elements->count < type.capacity) {
        report(too_few(elements->count, type.capacity));
    } else if (!is_bitset) {
        check_size(elements->count, type);
    }
    std::set<std::string> keys;
    detail::ColumnCursor cursor(*elements);
    for (std::size_t index = 0; index < elements->count && !has_stopped(); ++index) {
        const Step step(*this, {}, index);
        const Value element = cursor.next();
        const std::size_t mistakes_before = mistakes_met_;
        check(element, at_element);
        if (mistakes_met_ != mistakes_before) continue;
        if (type.has_unique_keys && !keys.insert(identity_of(element, *type.parts[0])).second) report(repeated_key());
        if (is_bitset && index >= type.capacity && element.bytes[0] != std::byte{0})
            report(Error(ErrorCode::out_of_range, "this bit is set, and does not fit"));
    }
}

void Checker::check_map(const Value& value, const Cursor& at) {
    const StoredType& type = *at.type();
    if (type.has_text_keys() && has_keys_as_ids(value)) {
        check_keys_as_ids(value.bytes.subspan(1), at);
        return;
    }
    const Result<Column> entries = elements_of(value, mixed_ids_);
    if (!entries) {
        report(entries.error());
        return;
    }
    check_size(entries->count, type);
    std::set<std::string> keys;
    detail::ColumnCursor cursor(*entries);
    for (std::size_t index = 0; index < entries->count && !has_stopped(); ++index) {
        const Step step(*this, {}, index);
        const Value entry = cursor.next();
        if (!expect(entry, Type::list)) continue;
        const std::size_t mistakes_before = mistakes_met_;
        check_struct(entry.bytes.subspan(1), at.part(2));
        const Entry key = match_fields(*type.parts[2], entry.bytes.subspan(1))[0];
        if (!type.has_unique_keys || key.id.empty()) continue;
        const bool is_new = keys.insert(identity_of(key.value(), *type.parts[0])).second;
        if (!is_new && mistakes_met_ == mistakes_before) report(repeated_key());
    }
}

void Checker::check_keys_as_ids(Bytes records, const Cursor& at) {
    const StoredType& type = *at.type();
    if (stream::reference_in(records) && shared_.find(detail::entry_at(records.data()).value())) {
        report(found_a_pointer("a map"));
        return;
    }
    if (!records.empty() && !accept(check_is_no_struct(detail::entry_at(records.data())))) return;
    std::map<std::string_view, std::size_t> occurrences;
    std::size_t count = 0;
    for (std::size_t position = 0; !records.empty() && !has_stopped(); ++position) {
        const Entry record = detail::take_entry(records);
        if (record.id == detail::shared_id) continue;
        const std::size_t earlier = occurrences[record.id]++;
        const Step step(*this, record.id, record.id.empty() ? position : earlier);
        if (type.has_unique_keys && earlier != 0) report(repeated_key());
        check_size(record.id.size(), held_type(*type.parts[0]));
        check(record.value(), at.part(1));
        ++count;
    }
    check_size(count, type);
}

void Checker::check_tuple(Bytes records, const Cursor& at) {
    const StoredType& type = *at.type();
    if (stream::reference_in(records)) {
        report(found_a_pointer("a struct"));
    } else if (accept(check_is_tuple(records, type.parts.size()))) {
        for (std::size_t index = 0; index < type.parts.size(); ++index) {
            const Step step(*this, {}, index);
            check(detail::take_entry(records).value(), at.part(index));
        }
    }
}

void Checker::check_pointer(const Value& value, const StoredType& type) {
    if (stream::is_number(value.type)) {
        if (!has_references_) has_references_ = stream::has_references({Type::list, document_.bytes()});
        if (*has_references_) {
            report(not_a_pointer(value));
            return;
        }
    }
    const Result<SharedTable::Object*> found = shared_.find(value);
    if (!found) {
        report(found.error());
        return;
    }
    SharedTable::Object& object = **found;
    if (object.read_as == nullptr) {
        object.read_as = type.parts[0];
        unchecked_objects_.push_back(&object);
    } else if (object.read_as != type.parts[0] && !may_be_both(object.value(), *object.read_as, *type.parts[0])) {
        report(Error(ErrorCode::wrong_type, "wanted the type " + type.parts[0]->name + ", but shared object " +
                                                std::to_string(object.index) + " was read as " + object.read_as->name));
    }
}

void Checker::check_either(const Value& value, const Cursor& at) {
    if (const Result<const StoredType*> part = at.type()->part_for(value)) {
        check(value, at.chosen(value));
    } else {
        report(part.error());
    }
}

bool Checker::expect(const Value& value, Type wanted) {
    if (value.type != wanted) report(detail::mismatch(value, wanted));
    return value.type == wanted;
}

bool Checker::accept(const Status& status) {
    if (!status) report(status.error());
    return status.has_value();
}

void Checker::report(const Error& mistake) {
    ++mistakes_met_;
    const bool is_declared = mistake.code() == ErrorCode::out_of_range || mistake.code() == ErrorCode::already_exists;
    if (scope_ == CheckScope::all || is_declared || mistake.code() == ErrorCode::limit) list(mistake);
}

void Checker::report_unknown_id(std::string_view id, std::string_view nearest) {
    ++mistakes_met_;
    if (scope_ != CheckScope::declarations) list(unknown_id(id, nearest));
}

std::string_view Checker::nearest(std::string_view typed, const StoredType& type) {
    constexpr std::size_t most_compared = 250'000;
    if (names_compared_ > most_compared) return {};
    names_compared_ += type.members.size();
    return type.nearest(typed);
}

void Checker::list(const Error& mistake) {
    if (has_stopped()) return;
    const bool is_one_too_many = mistakes_.size() == options_.most_mistakes;
    mistakes_.push_back(placed(is_one_too_many ? too_many_mistakes(options_.most_mistakes) : mistake));
}

void Checker::notify(NoticeCode code, const std::string& text) {
    if (told_.size() >= options_.most_mistakes) return;
    const Error place = placed(Error(ErrorCode::invalid, text));
    if (told_.emplace(text, place.path().pattern()).second)
        core::notify(options_.notices, {code, text, place.file(), 0, place.path()});
}

Error Checker::placed(const Error& error) const {
    RecordPath path;
    for (const auto& [id, index] : path_) path.steps.push_back({std::string(id), index});
    return document_.blame(error.under(std::move(path)));
}

std::vector<Error> find_mistakes(View data, const StoredType& root, const CheckOptions& options, CheckScope scope) {
    if (detail::Access::json_origin(detail::Access::as_record(data)) == nullptr)
        return Checker(data, options, scope, false).check_document(root);
    const Result<Block> typed =
        conform(data, &root, {.keeps_misfits = true, .notices = ignore_notices, .limits = options.limits});
    return typed ? Checker(typed->view(), options, scope, true).check_document(root) : std::vector{typed.error()};
}

} // namespace schema

std::vector<Error> Schema::find_mistakes(View data, const CheckOptions& options) const {
    const Result<std::optional<Block>> bare = stream::without_comment_keys(data, options.limits);
    if (!bare) return {bare.error()};
    return schema::find_mistakes(*bare ? (*bare)->view() : data, *model_->root, options, schema::CheckScope::all);
}

} // namespace cairn
