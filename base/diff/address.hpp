#pragma once

#include "document/record_ref.hpp"

#include <compare>

// Knowing a record again in another version, without aligning all that lies above it.
namespace cairn::edit {

/// The declared key, or else the likeliest identity field. A pointer has none of its own.
std::optional<schema::Key> identity_key_of(const RecordRef& item);
/// Bytes that stand for a key and its value in the list. Nothing if the list lacks it.
std::optional<std::string> identity_by(const schema::Key& key, const stream::Cell& list);
/// `identity_by` the record's own `identity_key_of`.
std::optional<std::string> identity_of(const RecordRef& item);

/// The ids and the identities from the root down to a record.
class Address {
public:
    static Address of(const RecordRef& item);

    /// False if a position had to stand in for an identity.
    [[nodiscard]] bool is_stable() const { return is_stable_; }
    std::strong_ordering operator<=>(const Address& other) const;
    bool operator==(const Address& other) const { return std::is_eq(*this <=> other); }

private:
    struct Step {
        std::shared_ptr<const Step> above;
        std::string name;
    };

    /// Null for the root.
    std::shared_ptr<const Step> last_;
    bool is_stable_ = true;
};

} // namespace cairn::edit
