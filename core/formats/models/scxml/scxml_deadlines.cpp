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

    void survey(const ScxmlElement& element) {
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

    bool startsTimer(const ScxmlElement& send) const {
        if (path_.size() < 2 || path_.back()->name != "onentry" || delayOf(send) == 0 || !send.children.empty() ||
            !send.literal("target").empty() || !send["namelist"].empty()) {
            return false;
        }
        const auto isState = [](const ScxmlElement& e) {
            return e.name == "state" || e.name == "parallel" || e.name == "final";
        };
        const ScxmlElement& state = *path_[path_.size() - 2];
        if (std::ranges::any_of(state.children, isState) ||
            std::ranges::any_of(path_, [](const ScxmlElement* above) { return above->name == "parallel"; })) {
            return false;
        }
        const auto stopsIt = [&](const ScxmlElement& part) {
            return part.name == "onexit" && cancels(part, send["id"]);
        };
        const auto endsIt = [&](const ScxmlElement* way) {
            return (*way)["event"] == send.literal("event") || cancels(*way, send["id"]);
        };
        return std::ranges::any_of(state.children, stopsIt) || std::ranges::all_of(waysOut_, endsIt);
    }

    bool isOnlyADeadline(const std::string& event, const ByState& timers) const {
        const auto takers = takers_.find(event);
        const auto takesIt = [&](const std::string& stem) { return stem != event && takers_.contains(stem); };
        const auto isOwn = [&](const auto& taker) {
            return timers.contains(taker.first) && (*taker.second)["event"] == event;
        };
        const auto runsOn = [&](const auto& timer) { return !cancelledMidway_.contains((*timer.second)["id"]); };
        return takers != takers_.end() && !otherwiseSent_.contains(event) && !takers_.contains("") &&
               std::ranges::none_of(stemsMatching(event), takesIt) && std::ranges::all_of(takers->second, isOwn) &&
               std::ranges::all_of(timers, runsOn);
    }

    std::vector<const ScxmlElement*> path_;
    std::vector<const ScxmlElement*> waysOut_; ///< of the states on the path
    std::map<std::string, ByState> timers_;    ///< by event
    std::map<std::string, std::multimap<const ScxmlElement*, const ScxmlElement*>> takers_; ///< by stem, then state
    std::set<std::string> otherwiseSent_;
    std::set<std::string> cancelledMidway_; ///< ids
};

} // namespace

std::map<const ScxmlElement*, std::int64_t> scxmlDeadlines(const ScxmlElement& root) {
    return DeadlineFinder(root).deadlines();
}

} // namespace pathfront::inline formats
