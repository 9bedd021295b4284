#include "core/formats/models/scxml/scxml.h"

#include "core/formats/import/label.h"
#include "core/formats/statechart/chart_events.h"

#include <algorithm>
#include <set>

namespace pathfront::inline formats {
namespace {

class DeadlineFinder {
public:
    explicit DeadlineFinder(const ScxmlElement& root) { survey(root); }

    std::map<const ScxmlElement*, std::int64_t> deadlines() const {
        std::map<const ScxmlElement*, std::int64_t> found;
        for (const auto& [event, timers] : timers_) {
            if (!isOnlyADeadline(event, timers)) {
                continue;
            }
            for (const auto& [state, send] : timers) {
                found[send] = delayOf(*send);
            }
            for (const auto& [state, transition] : takers_.at(event)) {
                found[transition] = delayOf(*timers.at(state));
            }
        }
        return found;
    }

private:
    using ByState = std::map<const ScxmlElement*, const ScxmlElement*>;

    static std::int64_t delayOf(const ScxmlElement& send) { return durationIn(send.literal("delay")); }

    static bool cancels(const ScxmlElement& block, const std::string& id) {
        return std::ranges::any_of(block.children, [&](const ScxmlElement& action) {
            return action.name == "cancel" && !id.empty() && action.literal("sendid") == id;
        });
    }

    static bool leaves(const ScxmlElement& element) {
        return element.name == "transition" && !element["target"].empty();
    }

    static bool isState(const ScxmlElement& element) {
        return element.name == "state" || element.name == "parallel" || element.name == "final";
    }

    bool isAround(const ScxmlElement* outer, const ScxmlElement* inner) const {
        return inner != nullptr && (inner == outer || isAround(outer, parents_.at(inner)));
    }

    bool mayBeActiveTogether(const ScxmlElement* a, const ScxmlElement* b) const {
        const ScxmlElement* common = b;
        while (!isAround(common, a)) {
            common = parents_.at(common);
        }
        return common == a || common == b || common->name == "parallel";
    }

    void survey(const ScxmlElement& element) {
        if (path_.empty() || isState(element)) {
            parents_[&element] = path_.empty() ? nullptr : owner();
        }
        if (element.name == "cancel") {
            cancellers_.emplace(element.literal("sendid"), owner());
        }
        if (element.name == "transition") {
            for (const std::string& descriptor : element.words("event")) {
                takers_[eventStem(descriptor)].emplace(path_.back(), &element);
            }
        } else if (element.name == "cancel" && path_.back()->name != "onexit" && !leaves(*path_.back())) {
            cancelledMidway_.insert(element.literal("sendid"));
        } else if (element.name == "send" || element.name == "raise") {
            const std::string event = element.literal("event");
            if (!startsTimer(element) || !timers_[event].emplace(path_[path_.size() - 2], &element).second) {
                otherwiseSent_.insert(event);
            }
        }
        path_.push_back(&element);
        const std::size_t inherited = waysOut_.size();
        for (const ScxmlElement& child : element.children) {
            if (leaves(child)) {
                waysOut_.push_back(&child);
            }
        }
        for (const ScxmlElement& child : element.children) {
            if (child.name != "invoke" && element.name != "initial") {
                survey(child);
            }
        }
        waysOut_.resize(inherited);
        path_.pop_back();
    }

    /// The innermost state on the path, or else the root.
    const ScxmlElement* owner() const {
        return *std::find_if(path_.rbegin(), path_.rend() - 1, [](const ScxmlElement* each) { return isState(*each); });
    }

    bool startsTimer(const ScxmlElement& send) const {
        if (path_.size() < 2 || path_.back()->name != "onentry" || delayOf(send) == 0 || !send.children.empty() ||
            !send.literal("target").empty() || !send["namelist"].empty()) {
            return false;
        }
        const ScxmlElement& state = *path_[path_.size() - 2];
        // Other states than those on the path may lead out of one that has states inside or beside it.
        const bool isAlone = std::ranges::none_of(state.children, isState) &&
                             std::ranges::none_of(path_, [](const ScxmlElement* above) { return above->name == "parallel"; });
        const auto stopsIt = [&](const ScxmlElement& part) {
            return part.name == "onexit" && cancels(part, send["id"]);
        };
        const auto endsIt = [&](const ScxmlElement* way) {
            return (*way)["event"] == send.literal("event") || cancels(*way, send["id"]);
        };
        return isState(state) &&
               (std::ranges::any_of(state.children, stopsIt) || (isAlone && std::ranges::all_of(waysOut_, endsIt)));
    }

    bool isOnlyADeadline(const std::string& event, const ByState& timers) const {
        const auto takers = takers_.find(event);
        const auto takesIt = [&](const std::string& stem) { return stem != event && takers_.contains(stem); };
        const auto isOwn = [&](const auto& taker) {
            return timers.contains(taker.first) && (*taker.second)["event"] == event;
        };
        const auto runsOn = [&](const auto& timer) {
            const auto interferes = [&](const ScxmlElement* other) {
                return other != timer.first && mayBeActiveTogether(other, timer.first);
            };
            const auto [first, last] = cancellers_.equal_range((*timer.second)["id"]);
            // A state around it cancels the timer only on a way out of both.
            const auto cancelsIt = [&](const auto& canceller) {
                return interferes(canceller.second) && !isAround(canceller.second, timer.first);
            };
            return !cancelledMidway_.contains((*timer.second)["id"]) && std::none_of(first, last, cancelsIt) &&
                   std::ranges::none_of(timers, interferes, &ByState::value_type::first);
        };
        return takers != takers_.end() && !otherwiseSent_.contains(event) && !takers_.contains("") &&
               std::ranges::none_of(stemsMatching(event), takesIt) && std::ranges::all_of(takers->second, isOwn) &&
               std::ranges::all_of(timers, runsOn);
    }

    std::vector<const ScxmlElement*> path_;
    std::vector<const ScxmlElement*> waysOut_; ///< of the states on the path
    std::map<std::string, ByState> timers_;    ///< by event
    std::map<std::string, std::multimap<const ScxmlElement*, const ScxmlElement*>> takers_; ///< by stem, then state
    std::map<const ScxmlElement*, const ScxmlElement*> parents_; ///< of the states and the root
    std::multimap<std::string, const ScxmlElement*> cancellers_; ///< the states that cancel each id
    std::set<std::string> otherwiseSent_;
    std::set<std::string> cancelledMidway_; ///< ids
};

} // namespace

std::map<const ScxmlElement*, std::int64_t> scxmlDeadlines(const ScxmlElement& root) {
    return DeadlineFinder(root).deadlines();
}

} // namespace pathfront::inline formats
