#include "support/fake_disk.hpp"

#include "core/scope_exit.hpp"

namespace test {

using namespace cairn;

class FakeDisk::Input final : public ByteSource {
public:
    Input(FakeDisk& disk, std::shared_ptr<OpenFile> file)
        : disk_(disk), file_(std::move(file)), content_(file_->entry->content),
          source_(bytes_of(content_), file_->name) {}

    Result<std::size_t> read(std::span<std::byte> into) override {
        if (const Status allowed = disk_.step("read", name()); !allowed) return allowed.error();
        const std::size_t count = source_.read(into).value();
        disk_.bytes_read += count;
        return count;
    }
    bool rewind() override { return source_.rewind(); }
    [[nodiscard]] std::string name() const override { return source_.name(); }

private:
    FakeDisk& disk_;
    std::shared_ptr<OpenFile> file_;
    std::string content_;
    MemorySource source_;
};

class FakeDisk::Output final : public OutputFile {
public:
    Output(FakeDisk& disk, std::shared_ptr<Entry> file, FileName name)
        : disk_(disk), file_(std::move(file)), name_(std::move(name)), handle_(disk.hold(name_, file_)),
          is_deferring_(disk.is_deferring_) {}

    Status write(Bytes bytes) override {
        Status allowed = disk_.step("write", name_);
        file_->content += text_of(bytes.first(allowed ? bytes.size() : bytes.size() / 2));
        file_->stamp = ++disk_.clock_;
        disk_.bytes_written += bytes.size();
        return allowed;
    }
    Status sync() override {
        Status allowed = disk_.step("sync", name_);
        if (!allowed) return allowed;
        disk_.drive_cache_.push_back(
            {name_, [file = file_, content = file_->content] { file->synced_content = content; }});
        if (!is_deferring_) disk_.flush(name_);
        return {};
    }
    Status close() override {
        handle_.reset();
        return disk_.step("close", name_);
    }

private:
    FakeDisk& disk_;
    std::shared_ptr<Entry> file_;
    FileName name_;
    std::shared_ptr<OpenFile> handle_;
    bool is_deferring_;
};

class FakeDisk::Deferring final : public FileSystem {
public:
    explicit Deferring(FakeDisk& disk) : disk_(disk) {}

    Result<std::unique_ptr<OutputFile>> create(const FileName& file, const FileName& like) override {
        return deferring<Result<std::unique_ptr<OutputFile>>>([&] { return disk_.create(file, like); });
    }
    Status link_or_copy(const FileName& from, const FileName& to) override {
        return deferring<Status>([&] { return disk_.link_or_copy(from, to); });
    }
    Status sync_folder(const FileName& folder) override {
        return deferring<Status>([&] { return disk_.sync_folder(folder); });
    }

    Result<FileInfo> info(const FileName& name) override { return disk_.info(name); }
    Result<std::unique_ptr<ByteSource>> open(const FileName& file) override { return disk_.open(file); }
    Status rename(const FileName& from, const FileName& to) override { return disk_.rename(from, to); }
    Status remove(const FileName& name) override { return disk_.remove(name); }
    Result<std::vector<std::string>> list(const FileName& folder) override { return disk_.list(folder); }
    Status make_folder(const FileName& folder) override { return disk_.make_folder(folder); }

private:
    template <class Return>
    Return deferring(const std::function<Return()>& operation) {
        disk_.is_deferring_ = true;
        const core::ScopeExit restore([&] { disk_.is_deferring_ = false; });
        return operation();
    }

    FakeDisk& disk_;
};

class FakeDisk::Lock final : public FolderLock {
public:
    Lock(FakeDisk& disk, std::string folder) : disk_(disk), folder_(std::move(folder)) {}
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() override { disk_.locked_.erase(folder_); }

private:
    FakeDisk& disk_;
    std::string folder_;
};

FakeDisk::FakeDisk() : deferring_(std::make_unique<Deferring>(*this)) {}
FakeDisk::~FakeDisk() = default;

FileSystem& FakeDisk::deferring_flushes() { return *deferring_; }

void FakeDisk::flush(const FileName& name) {
    ++flushes;
    std::erase_if(drive_cache_, [&](const CachedWrite& write) {
        const bool is_flushed = are_on_one_disk(write.name, name);
        if (is_flushed) write.reach_platter();
        return is_flushed;
    });
}

void FakeDisk::rot(const FileName& file) {
    Entry& entry = *find(file);
    entry.content.at(0) = static_cast<char>(entry.content.at(0) ^ 1);
    entry.synced_content = entry.content;
}

void FakeDisk::fail_at(std::size_t step, bool for_good) {
    has_failed_ = false;
    before = [this, step, for_good, count = std::size_t{0}](std::string_view operation, const FileName&) mutable {
        if (operation == "info" || operation == "open" || operation == "read" || operation == "list") return Status();
        const bool is_due = count == step || (has_failed_ && for_good);
        ++count;
        if (!is_due) return Status();
        has_failed_ = true;
        return Status(Error(ErrorCode::io, "the disk is full"));
    };
}

void FakeDisk::cut_power(Survives survives) {
    before = nullptr;
    end_scan();
    drive_cache_.clear();
    unsynced_renames_.clear();
    restart(*root_, survives);
}

void FakeDisk::restart(Entry& entry, Survives survives) {
    if (survives == Survives::nothing) entry.children = entry.synced_children;
    if (survives != Survives::everything) entry.content = entry.synced_content;
    entry.synced_children = entry.children;
    entry.synced_content = entry.content;
    for (const auto& [name, child] : entry.children) restart(*child, survives);
}

std::map<std::string, std::string> FakeDisk::files() {
    std::map<std::string, std::string> found;
    const auto gather = [&](const auto& self, const Entry& entry, const FileName& name) -> void {
        if (!entry.is_folder) found[name.text()] = entry.content;
        for (const auto& [leaf, child] : entry.children) self(self, *child, name / leaf);
    };
    gather(gather, *root_, {});
    return found;
}

Status FakeDisk::step(std::string_view operation, const FileName& name) {
    log.emplace_back(operation);
    if (!before) return {};
    return before(operation, name).transform_error([&](const Error& error) { return error.with_file(name.text()); });
}

std::shared_ptr<FakeDisk::Entry> FakeDisk::find(const FileName& name) {
    if (name.parent() == name) return root_;
    const std::shared_ptr<Entry> folder = find(name.parent());
    return folder && folder->children.contains(name.leaf()) ? folder->children[name.leaf()] : nullptr;
}

Result<std::shared_ptr<FakeDisk::Entry>> FakeDisk::reach(std::string_view operation, const FileName& name,
                                                         const FileName& needed) {
    if (const Status allowed = step(operation, name); !allowed) return allowed.error();
    if (std::shared_ptr<Entry> entry = find(needed)) return entry;
    return Error(ErrorCode::not_found, "no such file").with_file(name.text());
}

Result<FileInfo> FakeDisk::info(const FileName& name) {
    if (const Status allowed = step("info", name); !allowed) return allowed.error();
    const std::shared_ptr<Entry> entry = find(name);
    if (!entry) return FileInfo{};
    return FileInfo{entry->is_folder ? FileInfo::Kind::folder : FileInfo::Kind::file, entry->content.size(),
                    fixed_stamp.value_or(entry->stamp)};
}

Result<std::unique_ptr<ByteSource>> FakeDisk::open(const FileName& file) {
    const auto entry = reach("open", file, file);
    if (!entry) return entry.error();
    return std::make_unique<Input>(*this, hold(file, *entry));
}

Result<std::unique_ptr<OutputFile>> FakeDisk::create(const FileName& file, const FileName& /*like*/) {
    const auto folder = reach("create", file, file.parent());
    if (!folder) return folder.error();
    const auto entry = std::make_shared<Entry>(Entry{.stamp = ++clock_});
    if (const Status added = add_file(**folder, file, entry); !added) return added.error();
    return std::make_unique<Output>(*this, entry, file);
}

Status FakeDisk::link_or_copy(const FileName& from, const FileName& to) {
    if (!has_links || !are_on_one_disk(from, to)) return FileSystem::link_or_copy(from, to);
    const auto folder = reach("link", to, to.parent());
    if (!folder) return folder.error();
    if (!find(from)) return Error(ErrorCode::not_found, "no such file").with_file(from.text());
    return add_file(**folder, to, find(from));
}

Status FakeDisk::add_file(Entry& folder, const FileName& name, const std::shared_ptr<Entry>& file) {
    if (!folder.is_folder) return Error(ErrorCode::not_found, "not a folder").with_file(name.text());
    if (find(name)) return Error(ErrorCode::already_exists, "exists").with_file(name.text());
    folder.children[name.leaf()] = file;
    if (scanner && scanner(name)) scanned_.push_back(hold(name, file));
    return {};
}

std::shared_ptr<FakeDisk::OpenFile> FakeDisk::hold(const FileName& name, const std::shared_ptr<Entry>& file) {
    std::erase_if(open_files_, [](const std::weak_ptr<OpenFile>& other) { return other.expired(); });
    auto handle = std::make_shared<OpenFile>(OpenFile{name.text(), file});
    open_files_.push_back(handle);
    return handle;
}

Status FakeDisk::check_closed(const FileName& name) {
    if (!follows_windows_rules) return {};
    for (const std::weak_ptr<OpenFile>& handle : open_files_) {
        const std::shared_ptr<OpenFile> file = handle.lock();
        if (file && (file->name.starts_with(name.text() + '/') || file->entry == find(name)))
            return Error(ErrorCode::busy, "is in use").with_file(name.text());
    }
    return {};
}

bool FakeDisk::are_on_one_disk(const FileName& a, const FileName& b) const {
    const auto is_on_other = [&](const FileName& name) {
        return (name.text() + '/').starts_with(other_disk.text() + '/');
    };
    return other_disk.empty() || is_on_other(a) == is_on_other(b);
}

Result<std::unique_ptr<FolderLock>> FakeDisk::try_lock(const FileName& folder) {
    if (!has_locks) return nullptr;
    if (!locked_.insert(folder.text()).second) return Error(ErrorCode::busy, "is locked").with_file(folder.text());
    return std::make_unique<Lock>(*this, folder.text());
}

Status FakeDisk::rename(const FileName& from, const FileName& to) {
    const auto entry = reach("rename", from, from);
    if (!entry) return entry.error();
    if (!find(to.parent()) || !find(to.parent())->is_folder)
        return Error(ErrorCode::not_found, "no such folder").with_file(to.text());
    if (find(to) && (*entry)->is_folder) return Error(ErrorCode::already_exists, "exists").with_file(to.text());
    if (!are_on_one_disk(from, to)) return Error(ErrorCode::io, "is on another disk").with_file(to.text());
    if ((*entry)->is_folder && !renames_folders) return Error(ErrorCode::io, "is a folder").with_file(to.text());
    if (Status closed = check_closed(from).and_then([&] { return check_closed(to); }); !closed) return closed;
    unsynced_renames_.push_back({find(from.parent()), from.leaf(), find(to.parent()), to.leaf(), *entry});
    find(from.parent())->children.erase(from.leaf());
    find(to.parent())->children[to.leaf()] = *entry;
    return {};
}

Status FakeDisk::remove(const FileName& name) {
    const auto entry = reach("remove", name, name);
    if (!entry) return entry.error();
    if (!(*entry)->children.empty()) return Error(ErrorCode::already_exists, "not empty").with_file(name.text());
    if (Status closed = check_closed(name); !closed) return closed;
    find(name.parent())->children.erase(name.leaf());
    return {};
}

Result<std::vector<std::string>> FakeDisk::list(const FileName& folder) {
    const auto entry = reach("list", folder, folder);
    if (!entry) return entry.error();
    if (!(*entry)->is_folder) return Error(ErrorCode::not_found, "not a folder").with_file(folder.text());
    std::vector<std::string> names;
    for (const auto& [name, child] : (*entry)->children) names.insert(names.begin(), name);
    return names;
}

Status FakeDisk::make_folder(const FileName& folder) {
    const auto parent = reach("make_folder", folder, folder.parent());
    if (!parent) return parent.error();
    if (!(*parent)->is_folder) return Error(ErrorCode::not_found, "not a folder").with_file(folder.text());
    (*parent)->children.try_emplace(folder.leaf(), std::make_shared<Entry>(Entry{.is_folder = true}));
    return {};
}

Status FakeDisk::sync_folder(const FileName& folder) {
    const auto entry = reach("sync_folder", folder, folder);
    if (!entry) return entry.error();
    if (is_deferring_) {
        drive_cache_.push_back(
            {folder, [entry = *entry, names = (*entry)->children] { entry->synced_children = names; }});
        return {};
    }
    flush(folder);
    std::erase_if(unsynced_renames_, [&](const Rename& rename) {
        if (rename.from_folder != *entry && rename.to_folder != *entry) return false;
        rename.from_folder->synced_children.erase(rename.from);
        rename.to_folder->synced_children[rename.to] = rename.entry;
        return true;
    });
    (*entry)->synced_children = (*entry)->children;
    return {};
}

} // namespace test
