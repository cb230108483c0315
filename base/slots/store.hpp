#pragma once

#include <cairn/file_system.hpp>
#include <cairn/slots.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "slots/versions/version.hpp"

namespace cairn::detail::slots {

/// The folder of a `SaveSlots`, for the length of one call.
struct Store {
    const FileName& folder;
    const SlotOptions& options;
    FileSystem& disk;
    const std::shared_ptr<SlotMemory>& memory;

    [[nodiscard]] FileName path(Area area) const { return folder / (area == Area::slots ? "slots" : "backups"); }
    [[nodiscard]] FileName path(Area area, const std::string& id) const { return path(area) / id; }
    [[nodiscard]] FileName path(const Version& version) const {
        return path(version.area, version.folder) / version.name.text;
    }

    [[nodiscard]] FileName spares() const { return path(Area::backups, ".spares"); }
    /// It holds an empty folder for each version in `slots/` that this machine saved, with that version's name.
    [[nodiscard]] FileName saved_here() const { return path(Area::backups, ".cairn-saved"); }
    [[nodiscard]] bool is_bookkeeping(Area area, const std::string& name) const {
        return path(area, name) == spares() || path(area, name) == saved_here();
    }
    [[nodiscard]] bool was_saved_here(const std::string& version) const {
        return disk.info(saved_here() / version).value_or({}).kind == FileInfo::Kind::folder;
    }

    [[nodiscard]] Error no_such_slot(const SlotId& id) const {
        if (!id.rival.empty())
            return Error(ErrorCode::not_found, "the slot no longer has the save " + core::quoted(id.rival))
                .with_file(path(Area::slots, id.folder).text());
        return Error(ErrorCode::not_found, "there is no slot " + core::quoted(id.name.empty() ? id.folder : id.name))
            .with_file(folder.text());
    }

    [[nodiscard]] Error slot_exists(const SlotId& id) const {
        return Error(ErrorCode::already_exists,
                     "there already is a slot " + core::quoted(id.name.empty() ? id.folder : id.name))
            .with_file(folder.text());
    }

    void notify(NoticeCode code, std::string text, std::string file) const {
        core::notify(options.notices, {code, std::move(text), std::move(file)});
    }
    void report_mended(const FileName& file) const {
        notify(NoticeCode::mended, "was damaged, so its spare copy takes its place; the disk may be failing",
               file.text());
    }

    void report_cleanup_failure(const Status& status) const {
        if (!status) notify(NoticeCode::not_tidied, status.error().cause(), status.error().file());
    }
};

} // namespace cairn::detail::slots
