#pragma once

#include "core/model/model.h"
#include "core/system/logs/log_fields.h"

#include <unordered_map>

namespace pathfront::inline system {

/// Finds inputs or outputs by name. They must outlive it.
class SignalNames {
public:
    explicit SignalNames(const std::vector<Signal>& signals) : signals_(signals) {
        for (const Signal& signal : signals) {
            indices_.emplace(signal.name, static_cast<int>(&signal - signals.data()));
        }
    }

    const Signal* find(std::string_view name) const {
        const auto found = indices_.find(name);
        return found != indices_.end() ? &signals_[found->second] : nullptr;
    }

    /// Also in another letter case, if only one has that name.
    const Signal* findLoosely(std::string_view name) const {
        if (const Signal* exact = find(name)) {
            return exact;
        }
        const auto isIt = [name](const Signal& signal) { return equalsIgnoringCase(signal.name, name); };
        return std::ranges::count_if(signals_, isIt) == 1 ? &*std::ranges::find_if(signals_, isIt) : nullptr;
    }

private:
    const std::vector<Signal>& signals_;
    std::unordered_map<std::string_view, int> indices_;
};

} // namespace pathfront::inline system
