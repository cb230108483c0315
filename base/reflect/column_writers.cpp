#include <cairn/detail/reflect/columns/pointer_columns.hpp>

#include "stream/types.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

/// All further classes behind a base pointer share this branch, which leaves a code for null.
constexpr std::size_t last_class_choice = most_codes - 2;

/// A column of numbers that are all known already.
template <class Number>
struct KnownNumbers : FixedBuilder<Number> {
    explicit KnownNumbers(std::span<const std::uint64_t> known) : numbers(known) {}

    std::byte* place(std::byte* to, std::size_t count) {
        std::byte* end = FixedBuilder<Number>::place(to, count);
        for (std::size_t row = 0; row < count; ++row) this->write(static_cast<Number>(numbers[row]), row);
        return end;
    }

    std::span<const std::uint64_t> numbers;
};

} // namespace

ArrayRoom::ArrayRoom(Encoder& encoder, std::string_view id, std::size_t count, ColumnKind kind, const ColumnPlan& plan)
    : out_(encoder.out), id_(id), column_{kind, count} {
    if (encoder.encoding.has_column_error()) {
        encoder.encoding.report_column_error(out_, id);
    } else if (!plan.needs_repacking) {
        data_ = out_.array(id, count, kind, plan);
    } else if (out_.can_nest(id, 1 + plan.levels)) {
        // Packing again may shrink it, but not by this much.
        const std::uint64_t largest = stream::largest_stream(out_.limits());
        if (plan.bytes > std::min<std::uint64_t>({2 * largest + (1U << 20U), UINT32_MAX, SIZE_MAX / 2})) {
            out_.fail(id, stream::too_large(out_.limits()));
            return;
        }
        aside_ = Buffer(out_.scratch());
        aside_.reserve(static_cast<std::size_t>(plan.bytes));
        data_ = aside_.extend(static_cast<std::size_t>(plan.bytes));
    }
}

void ArrayRoom::finish() {
    if (aside_.size() != 0) out_.repack(id_, {column_.kind, column_.count, aside_.bytes()});
}

NamesWriter::NamesWriter(const ColumnSite& site)
    : DictionaryBuilder(site.encoder.out.scratch()), encoding_(site.encoder.encoding) {}

bool NamesWriter::measure_first(const EnumInfo& info, std::size_t index, std::int64_t number, std::uint16_t& code) {
    if (index == info.each.size()) return encoding_.fail_column(nameless_enumerator(number));
    const std::size_t new_code = code_for(info.each[index].name);
    add_code(new_code);
    code = static_cast<std::uint16_t>(new_code + 1);
    return true;
}

void FieldColumns::add_plan(const ColumnPlan& field) {
    plan_field(plan, next->id(), field);
    ++next;
}

void FieldColumns::finish_field(ColumnKind kind, std::byte* end) {
    store_field_header(to, next->id(), kind, end);
    ++next;
    to = end;
}

void plan_versions(ColumnPlan& lists, const StructInfo& info, std::size_t count) {
    const ColumnPlan numbers = FixedBuilder<std::uint32_t>::plan(count);
    if (info.schema.version != 0) plan_field(lists, version_id, numbers);
    for (const BaseVersion& base : info.base_versions) plan_field(lists, base.id, numbers);
}

std::byte* place_versions(std::byte* to, const StructInfo& info, std::size_t count) {
    const auto place = [&](std::string_view id, std::uint32_t version) {
        FixedBuilder<std::uint32_t> versions;
        to = place_field(to, id, versions, count);
        for (std::size_t row = 0; row < count; ++row) versions.write(version, row);
    };
    if (info.schema.version != 0) place(version_id, info.schema.version);
    for (const BaseVersion& base : info.base_versions) place(base.id, base.schema.version);
    return to;
}

// The array that gathers the values stands in for whatever really holds them.
RaggedColumn::RaggedColumn(const ColumnSite& site)
    : records_(site.encoder.out, site.depth - 1), side_{records_, site.encoder.encoding} {
    records_.open({}, Type::array);
}

RaggedColumn::~RaggedColumn() = default;

bool RaggedColumn::fail() {
    const Error error = records_.stream().error();
    RecordPath path = error.path();
    const std::size_t own_steps = std::min<std::size_t>(path.steps.size(), 2);
    path.steps.erase(path.steps.begin(), path.steps.begin() + static_cast<std::ptrdiff_t>(own_steps));
    return side_.encoding.fail_column(error.with_path(std::move(path)));
}

ColumnPlan RaggedColumn::plan(std::size_t /*count*/) {
    records_.close();
    if (const Result<Bytes> stream = records_.stream()) {
        packed_ = column_of_array(entry_at(&(*stream)[1]).bytes);
    } else {
        fail();
    }
    return {packed_.bytes.size()};
}

std::byte* RaggedColumn::place(std::byte* to, std::size_t /*count*/) const {
    return std::ranges::copy(packed_.bytes, to).out;
}

ColumnPlan NamedBranch::plan_with_name(std::size_t count, const ColumnPlan& fields) const {
    ColumnPlan whole = fields;
    plan_field(whole, type_id, RepeatedStringBuilder(name_, count).plan());
    return whole;
}

std::byte* NamedBranch::place_name(std::byte* to, std::size_t count) const {
    const RepeatedStringBuilder names(name_, count);
    return place_field(to, type_id, names, count);
}

/// A branch that is written record by record, and so may hold any shapes.
class ClassWriters::AnyObjects final : public ObjectWriter, RaggedColumn {
public:
    explicit AnyObjects(const ColumnSite& site) : RaggedColumn(site) {}

    bool measure(const void* object) override {
        type->write(side(), {}, type->name, object);
        return is_sound();
    }

    ColumnPlan plan(std::size_t count) override {
        ColumnPlan packed = RaggedColumn::plan(count);
        packed.needs_repacking = true;
        return packed;
    }
    [[nodiscard]] ColumnKind kind() const override { return RaggedColumn::kind(); }
    std::byte* place(std::byte* to, std::size_t count) override { return RaggedColumn::place(to, count); }

    /// Of the object that is measured next.
    const Class* type = nullptr;
};

ClassWriters::ClassWriters(const ColumnSite& site, const TypeKey& base)
    : site_(site), classes_(site.encoder.encoding.options().context, base), names_(site.encoder.out.scratch()),
      branches_(site.encoder.out.scratch()), choices_(site.encoder.out.scratch()) {}

ClassWriters::~ClassWriters() = default;

BranchBuilder* ClassWriters::measure(const void* base, std::string_view name, const std::type_info* exact_type) {
    const std::size_t choice = std::min(names_.add(name), last_class_choice);
    if (choice >= branches_.size() || choice == last_class_choice ||
        branches_[choice].subclass.type->exact_type != exact_type) [[unlikely]] {
        const Result<Subclass> subclass = classes_.of_object(name, exact_type);
        if (!subclass) site_.encoder.encoding.fail_column(subclass.error());
        if (!subclass || (choice == branches_.size() && !add_branch(*subclass))) return nullptr;
        branches_[choice].subclass = *subclass;
        if (branches_[choice].any_objects != nullptr) branches_[choice].any_objects->type = subclass->type;
    }
    const ClassBranch& branch = branches_[choice];
    *choices_.extend(1) = static_cast<std::byte>(choice);
    return branch.writer->measure(branch.subclass.cast->down(const_cast<void*>(base))) ? branch.writer.get() : nullptr;
}

bool ClassWriters::add_branch(const Subclass& subclass) {
    // Each path through a tree of objects has its own writers, so deeper objects go record by record.
    constexpr std::size_t most_base_pointers = 3;
    const Limits& limits = site_.encoder.out.limits();
    if (site_.depth >= limits.depth) return site_.encoder.encoding.fail_column(stream::too_deep(limits));
    ClassBranch branch{subclass, nullptr, nullptr};
    const bool may_have_own_writer = branches_.size() < last_class_choice && site_.base_pointers < most_base_pointers;
    if (!subclass.type->is_placeholder() && may_have_own_writer) {
        const ColumnSite inner{site_.encoder, site_.depth, site_.most_rows, site_.base_pointers + 1};
        branch.writer = subclass.type->make_writer(inner, subclass.type->name);
    }
    if (!branch.writer) {
        const auto any_objects = std::allocate_shared<AnyObjects>(branches_.get_allocator(), site_);
        branch = {subclass, any_objects, any_objects.get()};
    }
    branches_.push_back(std::move(branch));
    return true;
}

ReferenceBranch::ReferenceBranch(const ColumnSite& site) : encoder_(site.encoder), numbers_(encoder_.out.scratch()) {}

bool ReferenceBranch::measure(const Result<SharedObject>& object, bool is_owner) {
    if (!object) return encoder_.encoding.fail_column(object.error());
    const Result<std::uint64_t> number = encoder_.encoding.number_for(encoder_.out, *object, is_owner);
    if (!number) return encoder_.encoding.fail_column(number.error());
    numbers_.push_back(*number);
    return true;
}

ColumnPlan ReferenceBranch::plan(std::size_t count) {
    const PointerForm form = encoder_.encoding.pointer_form();
    if (form == PointerForm::sort_key) return FixedBuilder<std::uint64_t>::plan(count);
    const ColumnPlan indices = FixedBuilder<std::uint32_t>::plan(count);
    if (form == PointerForm::bare_index) return indices;
    ColumnPlan lists;
    plan_field(lists, reference_id, indices);
    return lists;
}

ColumnKind ReferenceBranch::kind() const {
    const PointerForm form = encoder_.encoding.pointer_form();
    if (form == PointerForm::reference) return ColumnKind::lists;
    return kind_for(form == PointerForm::sort_key ? Type::u_int64 : Type::u_int32);
}

std::byte* ReferenceBranch::place(std::byte* to, std::size_t count) {
    const PointerForm form = encoder_.encoding.pointer_form();
    if (form == PointerForm::sort_key) return KnownNumbers<std::uint64_t>(numbers_).place(to, count);
    KnownNumbers<std::uint32_t> indices(numbers_);
    return form == PointerForm::bare_index ? indices.place(to, count) : place_field(to, reference_id, indices, count);
}

} // namespace cairn::detail
