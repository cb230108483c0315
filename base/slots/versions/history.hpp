#pragma once

#include "slots/versions/lineage.hpp"
#include "slots/versions/version_folder.hpp"

#include <map>

namespace cairn::detail::slots {

/// A slot's versions as their manifests relate them. It reads a backup's manifest only where that may change the order.
class History {
public:
    /// The store must outlive it.
    History(const Store& store, Listing listing);
    /// For a writer, from `read_listing`.
    static Result<History> read(const Store& store, const std::string& id);

    [[nodiscard]] const Listing& listing() const { return listing_; }
    [[nodiscard]] const Lineage& lineage() const { return lineage_; }
    [[nodiscard]] const Version& version(std::size_t index) const { return lineage_.versions()[index].version; }
    [[nodiscard]] VersionFolder folder(std::size_t index) const { return {*store_, listing_.id, version(index)}; }
    /// Whether a writer removed a version while its manifest was read, so that the listing is out of date.
    [[nodiscard]] bool is_stale() const { return is_stale_; }

    Result<Manifest> manifest(std::size_t index) const;
    /// Looks at the manifest, at the files' presence and sizes, and at damage that was found earlier.
    Status health(std::size_t index) const;

    /// All versions, or where `id.rival` is set the line of that save, which has none if it is gone.
    [[nodiscard]] std::vector<std::size_t> versions_for(const SlotId& id) const;

private:
    [[nodiscard]] std::vector<Relative> one_copy_of_each() const;
    void read_ancestry(Relative& relative);
    Lineage read_lineage();

    const Store* store_;
    Listing listing_;
    /// Those of the versions in `slots/`, and those that couldn't be read.
    std::map<std::string, Result<Manifest>> manifests_;
    bool is_stale_ = false;
    Lineage lineage_;
};

} // namespace cairn::detail::slots
