#include "content/index.hpp"

#include "content/tree_size.hpp"

#include <algorithm>
#include <mutex>

namespace cairn::content {
namespace {

using Kind = FileInfo::Kind;

constexpr std::size_t deepest_folder = 512;

bool is_in(const Holding& child, const Holding& folder) {
    return child.mount == folder.mount && folder_of(child.stored_name) == folder.stored_name;
}

} // namespace

/// Gathers names without the lock, each folder before what it holds.
class Index::Scan {
public:
    explicit Scan(const RootLimits& limits) : limits_(limits) {}

    /// Each top of a root may hold as much as the limits allow.
    Status add_top(const Holding& top) {
        size_.emplace(limits_);
        return add_folder("", top);
    }

    Status add_name(const std::string& folder_key, const Holding& folder, const std::string& name) {
        if (!is_usable_part(name)) return {};
        Result<Holding> holding = folder.child(name);
        if (!holding) return holding.error();
        if (const Status fits = size_->add(holding->stored_name, links_above_); !fits)
            return fits.error().with_file(folder.mount->directory.text());
        std::string key = name_in(folder_key, folded(name));
        if (!holding->is_folder()) {
            found.emplace_back(std::move(key), std::move(*holding));
            return {};
        }
        if (name.starts_with('.')) return {};
        const bool is_link = folder.mount->folder && folder.mount->folder->is_link(holding->stored_name);
        const bool leads_back = is_link && std::ranges::count(above_, holding->info) != 0;
        if (leads_back) return {};
        links_above_ += is_link ? 1 : 0;
        Status added = add_folder(key, *holding);
        links_above_ -= is_link ? 1 : 0;
        return added;
    }

    /// For a scan that doesn't start at the top.
    void start_in(const Holding& folder) {
        if (!above_.empty()) return;
        for (std::string name = folder.stored_name;; name = folder_of(name)) {
            above_.push_back(folder.mount->root->info(name).value_or({}));
            if (name.empty()) return;
        }
    }

    Found found;

private:
    Status add_folder(const std::string& key, const Holding& folder) {
        if (above_.size() >= deepest_folder) {
            return Error(ErrorCode::limit, "lies more than " + std::to_string(deepest_folder) + " folders deep")
                .with_file(folder.match().file.text());
        }
        found.emplace_back(key, folder);
        const Result<std::vector<std::string>> names = folder.mount->list(folder.stored_name);
        if (!names) return names.error();
        if (names->size() > limits_.entries) return too_many_entries(limits_).with_file(folder.mount->directory.text());
        above_.push_back(folder.info);
        for (const std::string& name : *names) {
            if (Status added = add_name(key, folder, name); !added) return added;
        }
        above_.pop_back();
        return {};
    }

    const RootLimits& limits_;
    std::optional<TreeSize> size_{limits_};
    std::size_t links_above_ = 0;
    std::vector<FileInfo> above_;
};

Status Index::set_root(std::size_t rank, const std::shared_ptr<const Mount>& mount) {
    Scan scan(limits_);
    for (const std::string& top : mount->tops) {
        const Result<FileInfo> info = mount->root->info(top);
        if (!info) return info.error();
        const Holding folder{rank, mount, top, {Kind::folder, info->size, info->stamp}};
        if (Status added = scan.add_top(folder); !added) return added;
    }
    const std::unique_lock lock(mutex_);
    Entry& top = entries_[""];
    for (const Holding& earlier : top.holdings) {
        if (earlier.rank == rank) remove_below(top, earlier);
    }
    std::erase_if(top.holdings, [&](const Holding& earlier) { return earlier.rank == rank; });
    add(scan.found);
    return {};
}

Result<std::size_t> Index::refresh(const std::string& key, const Holding& folder) {
    const Result<std::vector<std::string>> names = folder.mount->list(folder.stored_name);
    if (!names) return names.error();
    // Only this thread changes the entries, so it reads them without the lock.
    const auto is_this = [&](const Holding& holding) { return holding.is_same_place(folder); };
    if (std::ranges::none_of(entries_.at(key).holdings, is_this)) return names->size();
    struct Child {
        Entry* entry;
        const Holding* holding;
    };
    // All that the folder had, less each name that is still there. One that couldn't be looked up is scanned again.
    std::map<std::string_view, Child> gone;
    for (auto* const child : entries_.at(key).children) {
        for (const Holding& holding : child->second.holdings) {
            if (is_in(holding, folder)) gone[holding.stored_name] = {&child->second, &holding};
        }
    }
    Scan scan(limits_);
    for (const std::string& name : *names) {
        const auto known = gone.find(name_in(folder.stored_name, name));
        if (known != gone.end() && known->second.holding->info.kind != Kind::missing) {
            gone.erase(known);
            continue;
        }
        scan.start_in(folder);
        if (Status added = scan.add_name(key, folder, name); !added) return added.error();
    }
    if (gone.empty() && scan.found.empty()) return names->size();

    // Copies, as erasing one holding moves the others.
    std::vector<std::pair<Entry*, Holding>> leaving;
    leaving.reserve(gone.size());
    for (const auto& [name, child] : gone) leaving.emplace_back(child.entry, *child.holding);
    const std::unique_lock lock(mutex_);
    for (const std::pair<Entry*, Holding>& each : leaving) {
        remove_below(*each.first, each.second);
        std::erase_if(each.first->holdings, [&](const Holding& holding) { return holding.is_same_place(each.second); });
    }
    add(scan.found);
    return names->size();
}

void Index::add(Found& found) {
    const auto order = [](const Holding& holding) { return std::tie(holding.rank, holding.stored_name); };
    for (auto& [key, holding] : found) {
        if (holding.info.kind == Kind::folder && holding.can_change()) new_folders_.insert(key);
        const auto [entry, is_new] = entries_.try_emplace(std::move(key));
        if (is_new) entries_.at(folder_of(entry->first)).children.push_back(&*entry);
        std::vector<Holding>& holdings = entry->second.holdings;
        const auto place = std::ranges::upper_bound(holdings, order(holding), {}, order);
        holdings.insert(place, std::move(holding));
    }
    ++generation_;
}

void Index::remove_below(Entry& folder, const Holding& holding) {
    const auto is_inside = [&](const Holding& each) { return is_in(each, holding); };
    for (auto* const child : folder.children) {
        for (const Holding& each : child->second.holdings) {
            if (is_inside(each)) remove_below(child->second, each);
        }
        std::erase_if(child->second.holdings, is_inside);
    }
}

std::vector<Holding> Index::find_all(const std::string& key) const {
    const std::shared_lock lock(mutex_);
    const auto entry = entries_.find(key);
    return entry != entries_.end() ? entry->second.holdings : std::vector<Holding>();
}

std::optional<Holding> Index::find(const std::string& key) const {
    const std::shared_lock lock(mutex_);
    const auto entry = entries_.find(key);
    if (entry == entries_.end() || entry->second.holdings.empty()) return std::nullopt;
    return entry->second.holdings.front();
}

std::map<std::string, Holding> Index::list(const std::string& key) const {
    const std::shared_lock lock(mutex_);
    std::map<std::string, Holding> found;
    const auto entry = entries_.find(key);
    if (entry == entries_.end()) return found;
    const std::size_t start = key.empty() ? 0 : key.size() + 1;
    for (const auto* const child : entry->second.children) {
        if (!child->second.holdings.empty()) found.emplace(child->first.substr(start), child->second.holdings.front());
    }
    return found;
}

void Index::for_each(const std::function<void(const std::string&, std::span<const Holding>)>& visit) const {
    const std::shared_lock lock(mutex_);
    for (const auto& [key, entry] : entries_) {
        if (!entry.holdings.empty()) visit(key, entry.holdings);
    }
}

} // namespace cairn::content
