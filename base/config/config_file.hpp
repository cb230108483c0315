#pragma once

#include <cairn/config.hpp>
#include <cairn/file_system.hpp>

#include "config/document.hpp"

namespace cairn::config {

/// One configuration on disk, and the last good version of it that was seen.
class ConfigFile {
public:
    ConfigFile(FileName name, const ConfigOptions& options);

    [[nodiscard]] const FileName& name() const { return name_; }
    [[nodiscard]] const Document& document() const { return document_; }
    /// Why the file as it is now can't be used. `document` is then an earlier version, or empty.
    [[nodiscard]] const Status& status() const { return status_; }
    [[nodiscard]] bool exists() const { return info_.kind != FileInfo::Kind::missing; }

    /// Whether the file has become empty or has gone. `document` is then the earlier version too.
    [[nodiscard]] bool is_blanked() const { return is_blanked_; }

    [[nodiscard]] bool has_changed_on_disk() const;
    void read();
    /// Applies `edits` to the file as it is now. A broken file is copied aside, and one that is unreadable or
    /// read-only is left alone.
    Status write(std::span<const Edit> edits);

private:
    Result<std::string> read_bytes(const FileName& file) const;
    Status write_at_location(std::span<const Edit> edits);
    Status copy_aside(const std::string& bytes);

    FileName name_;
    const ConfigOptions& options_;
    FileSystem& disk_;
    /// The name that the disk is given, which a change of the working directory doesn't affect.
    FileName location_;
    FileInfo info_;
    Document document_;
    Status status_;
    std::optional<std::string> broken_bytes_;
    bool is_blanked_ = false;
};

} // namespace cairn::config
