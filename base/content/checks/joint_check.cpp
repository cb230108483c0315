#include "content/checks/joint_check.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/binary/gzip.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/mistakes.hpp"
#include "io/read.hpp"
#include "schema/reading_rules.hpp"

namespace cairn::content {
namespace {

void append(std::vector<Error>& all, const std::vector<Error>& more) {
    all.insert(all.end(), more.begin(), more.end());
}

/// Puts the file's own first, by line, and drops what is said twice.
void tidy(std::vector<Error>& mistakes, const std::string& file) {
    std::set<std::string> told;
    std::erase_if(mistakes, [&](const Error& mistake) { return !told.insert(mistake.message()).second; });
    std::ranges::stable_sort(mistakes, {}, [&](const Error& mistake) {
        const std::size_t line = mistake.code() == ErrorCode::limit ? SIZE_MAX : mistake.line();
        return std::tuple(mistake.file() != file, std::string_view(mistake.file()), line);
    });
}

} // namespace

DataRole data_role(std::string_view name, const io::FileRules& rules) {
    const std::string lower = core::lower(name);
    if (rules.packing == io::Packing::skip) return DataRole::none;
    if (rules.is_covered) return DataRole::data;
    if (rules.packing == io::Packing::copy) return DataRole::none;
    if (lower.ends_with(".json")) return DataRole::data;
    return lower.ends_with(".xml") || lower.ends_with(".data") ? DataRole::unless_other_format : DataRole::none;
}

DataRole data_role(const Holding& file, const io::FileRules& rules) {
    const DataRole by_name = data_role(file.stored_name, rules);
    if (by_name != DataRole::none || rules.packing != io::Packing::usual) return by_name;
    std::array<std::byte, 256> room{};
    const Result<std::size_t> size =
        file.open().and_then([&](const auto& source) { return core::read_fully(*source, room); });
    const Bytes start = Bytes(room).first(size.value_or(0));
    const bool is_xml = io::may_be_xml(start) && text_of(start).find("<Data") != std::string_view::npos;
    return is_xml || text_of(start).starts_with(backend::member_start) ? DataRole::unless_other_format : DataRole::none;
}

const JointCheck::Findings& JointCheck::add(Subject subject) {
    schema::Collections::Owner owner{subject.file.match().file.text(), subject.order};
    File& file = files_.emplace_back(File{std::move(subject), std::move(owner)});
    file.findings.is_covered = file.subject.rules.is_covered || file.subject.role == DataRole::none;
    if (file.subject.role == DataRole::none) {
        gather_names(file, nullptr);
    } else {
        check(file);
    }
    tidy(file.findings.mistakes, file.owner.file);
    return file.findings;
}

void JointCheck::check(File& file) {
    const Subject& subject = file.subject;
    std::vector<Error>& mistakes = file.findings.mistakes;
    LoadOptions own = options_;
    own.report = &file.findings.report;
    if (subject.is_bystander) own.notices = ignore_notices;
    const Result<std::shared_ptr<const Resolution>> data =
        subject.resolve(subject.rules.rules, own, [&](const Error& mistake) { mistakes.push_back(mistake); });
    if (!data) {
        const bool is_own = data.error().file() == file.owner.file;
        if (is_own && subject.role != DataRole::data && data.error().code() == ErrorCode::other_format)
            return gather_names(file, nullptr);
        append(mistakes, is_own ? why_unreadable(subject, data.error()) : std::vector{data.error()});
        for (const std::string_view collection : subject.rules.declarations().defined_collections())
            collections_.mark_incomplete(collection);
        for (const schema::NameRule* rule : subject.rules.names) has_matched_[rule] = true;
        return;
    }
    const bool lacks_a_base = std::ranges::count(mistakes, ErrorCode::incomplete, &Error::code) != 0;
    if (subject.is_bystander) mistakes.clear();
    gather_names(file, data->get());
    if (subject.is_bystander) return;
    for (const Error& mistake : mistakes_in(**data, subject)) {
        // What is missing may be in that base.
        if (!lacks_a_base || mistake.code() != ErrorCode::incomplete) mistakes.push_back(mistake);
    }
}

std::vector<Error> JointCheck::mistakes_in(const Resolution& data, const Subject& subject) const {
    std::vector<Notice> notices;
    const auto collect = [&](const Notice& notice) { notices.push_back(notice); };
    const View records = data.block().view();
    std::vector<Error> mistakes = subject.rules.rules.find_mistakes(records);
    if (!subject.needs_its_sequences)
        std::erase_if(mistakes, [](const Error& mistake) { return mistake.code() == ErrorCode::not_found; });
    if (subject.rules.schema)
        append(mistakes,
               subject.rules.schema->find_mistakes(records, {options_.missing_version, collect, options_.limits}));
    data.trace(mistakes, notices);
    for (const Notice& notice : notices) core::notify(options_.notices, notice);
    return mistakes;
}

/// A load stops at the first bad value, where a check of the file alone lists them all.
std::vector<Error> JointCheck::why_unreadable(const Subject& subject, const Error& first) const {
    LoadOptions quiet = options_;
    quiet.notices = ignore_notices;
    const auto find = [&](io::Standards standards) {
        return subject.file.open()
            .transform([&](const auto& source) { return io::find_mistakes(*source, standards, quiet); })
            .value_or({});
    };
    const auto is_first = [&](const Error& mistake) { return mistake.cause() == first.cause(); };
    const auto is_at_base = [](const Error& mistake) {
        return !mistake.path().steps.empty() && mistake.path().steps.back().id == detail::base_id;
    };
    std::vector<Error> all = find({subject.rules.schema ? &*subject.rules.schema : nullptr, &subject.rules.rules});
    if (subject.is_bystander || std::ranges::any_of(all, is_at_base)) all = find({});
    if (std::ranges::none_of(all, is_first)) return {first};
    for (Error& mistake : all) mistake = subject.file.mount->blame(mistake.with_file(first.file()));
    return all;
}

Result<std::vector<const schema::NameRule*>>
JointCheck::visit_names(const Subject& subject, const Resolution* data, const Limits& limits,
                        detail::FunctionRef<void(const schema::NameUse&)> visit) {
    Result<std::vector<const schema::NameRule*>> matched = std::vector<const schema::NameRule*>();
    if (data != nullptr)
        matched = schema::for_each_name(data->block().view(), subject.rules.declarations(), limits, visit);
    const std::string leaf = subject.file.match().file.leaf();
    for (const schema::NameRule* rule : subject.rules.names) {
        if (!matched || !rule->is_file_name()) continue;
        visit({rule->role, rule->collection, leaf.substr(0, leaf.rfind('.')), RecordPath()});
        matched->push_back(rule);
    }
    return matched;
}

void JointCheck::gather_names(File& file, const Resolution* data) {
    const schema::NameDeclarations declared = file.subject.rules.declarations();
    if (declared.empty() || file.subject.rules.packing == io::Packing::skip) return;
    has_names_ = true;
    for (const std::string_view collection : declared.defined_collections()) collections_.declare(collection);
    for (const schema::NameRule* rule : declared.rules) {
        // A rule isn't wrong for what an add-on's file lacks.
        const bool must_match = data != nullptr && !file.subject.file.mount->is_addon;
        if (must_match && has_matched_.try_emplace(rule, false).second) applied_rules_.push_back(rule);
    }
    const auto add = [&](const schema::NameUse& use) { collections_.add(file.owner, use); };
    const Result<std::vector<const schema::NameRule*>> matched = visit_names(file.subject, data, options_.limits, add);
    if (!matched) file.findings.mistakes.push_back(matched.error());
    for (const schema::NameRule* rule : matched.value_or({})) has_matched_[rule] = true;
    file.has_data = data != nullptr;
}

void JointCheck::check_names() {
    // A misspelt definition would make all references seem wrong.
    for (const schema::NameRule* rule : applied_rules_) {
        if (rule->role == schema::NameRole::defines && !has_matched_[rule])
            collections_.mark_incomplete(rule->collection);
    }
    for (File& file : files_) {
        if (file.subject.is_bystander || !collections_.is_suspect(file.owner)) continue;
        judge_names(file);
        tidy(file.findings.mistakes, file.owner.file);
    }
}

void JointCheck::judge_names(File& file) {
    const Subject& subject = file.subject;
    LoadOptions quiet = options_;
    quiet.notices = ignore_notices;
    const Result<std::shared_ptr<const Resolution>> data =
        file.has_data ? subject.resolve(subject.rules.rules, quiet, [](const Error& /*known*/) {})
                      : std::shared_ptr<const Resolution>();
    if (!data) return file.findings.mistakes.push_back(data.error());

    const std::size_t most = CheckOptions().most_mistakes;
    std::vector<Error> mistakes;
    const auto judge = [&](const schema::NameUse& use) {
        const Status sound = mistakes.size() > most ? Status() : collections_.judge(file.owner, use);
        if (!sound) mistakes.push_back(mistakes.size() < most ? sound.error() : schema::too_many_mistakes(most));
    };
    static_cast<void>(visit_names(subject, data->get(), options_.limits, judge));
    const std::vector<Error> untraced = mistakes;
    if (*data) (*data)->trace(mistakes, {});
    for (std::size_t index = 0; index < mistakes.size(); ++index) {
        const Error& mistake = mistakes[index];
        if (!*data) {
            file.findings.mistakes.push_back(subject.file.mount->blame(mistake.with_file(file.owner.file)));
        } else if (mistake.code() == ErrorCode::already_exists && (*data)->is_base(mistake.file())) {
            const Error inherited =
                untraced[index].with_cause(mistake.cause() + "; it inherits that name, so give it its own");
            file.findings.mistakes.push_back(subject.file.mount->blame(inherited.with_file(file.owner.file)));
        } else {
            file.findings.mistakes.push_back(mistake);
        }
    }
}

std::vector<Error> JointCheck::unmatched_rules() const {
    std::vector<Error> mistakes;
    for (const schema::NameRule* rule : applied_rules_) {
        if (!has_matched_.at(rule)) mistakes.push_back(rule->unmatched);
    }
    return mistakes;
}

} // namespace cairn::content
