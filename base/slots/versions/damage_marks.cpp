#include "slots/versions/damage_marks.hpp"

#include "platform/files.hpp"
#include "slots/versions/memory.hpp"

namespace cairn::detail::slots {

DamageMarks::DamageMarks(const Store& store) : folder_(store.path(Area::backups) / ".damaged"), memory_(store.memory) {}

std::string DamageMarks::mark_for(const ListedFile& file, std::uint64_t stamp, Fault fault) {
    const std::string mark = core::to_hex(file.fnv1a, 16) + '-' + core::to_hex(stamp, 16);
    return fault == Fault::unreadable ? mark + "-unreadable" : mark;
}

bool DamageMarks::covers(const Set& marks, const ListedFile& file, std::uint64_t stamp) {
    if (marks.empty()) return false;
    return marks.contains(mark_for(file, stamp, Fault::differs)) ||
           marks.contains(mark_for(file, stamp, Fault::unreadable));
}

Result<DamageMarks::Set> DamageMarks::read(FileSystem& disk) const {
    return platform::list_if_there(disk, folder_).transform([&](const std::vector<std::string>& names) {
        Set marks = memory_->marks();
        marks.insert(names.begin(), names.end());
        return marks;
    });
}

Result<DamageMarks::Set> DamageMarks::read_if_possible(FileSystem& disk) const {
    return read(disk).or_else(
        [&](const Error& error) { return error.code() == ErrorCode::io ? Result<Set>(memory_->marks()) : error; });
}

void DamageMarks::add(FileSystem& disk, const std::string& mark) const {
    const Status added = make_folders(folder_, &disk)
                             .and_then([&] { return platform::make_empty_file(disk, folder_ / mark); })
                             .and_then([&] { return disk.sync_folder(folder_); });
    if (!added && added.error().code() != ErrorCode::already_exists) memory_->add_mark(mark);
}

void DamageMarks::remove(FileSystem& disk, const std::string& mark) const {
    memory_->remove_mark(mark);
    static_cast<void>(disk.remove(folder_ / mark));
}

} // namespace cairn::detail::slots
