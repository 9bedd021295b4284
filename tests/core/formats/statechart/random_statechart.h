#pragma once

#include "core/search/random.h"
#include "tests/core/formats/statechart/running.h"

#include <fmt/format.h>

namespace pathfront::testing {

/// Every action stirs its own number into `trail`, which so tells what ran in which order. `fuel` ends all loops.
class RandomStatechart {
public:
    explicit RandomStatechart(std::uint64_t seed) : random_(seed) {
        nodes_.push_back({"scxml", -1});
        grow(0, 0);
    }

    std::string text() {
        std::string content = "<datamodel><data id='trail' expr='0'/><data id='fuel' expr='12'/></datamodel>";
        for (const int child : nodes_[0].children) {
            content += print(child);
        }
        return testing::scxmlOf(content);
    }

private:
    struct Node {
        std::string tag;
        int parent = 0;
        std::vector<int> children;
    };

    int add(const char* tag, int parent) {
        nodes_[parent].children.push_back(static_cast<int>(nodes_.size()));
        nodes_.push_back({tag, parent});
        return static_cast<int>(nodes_.size()) - 1;
    }

    void grow(int parent, int depth) {
        const bool regions = nodes_[parent].tag == "parallel";
        for (int count = 0; count < 2; ++count) {
            const bool nested = depth < 3 && nodes_.size() < 14 && random_.chance(regions ? 0.9 : 0.55);
            const int child = add(nested && !regions && random_.chance(0.5) ? "parallel" : "state", parent);
            if (nested) {
                grow(child, depth + 1);
            }
        }
        if (parent != 0 && !regions && random_.chance(0.4)) {
            add("final", parent);
        }
        if (parent != 0 && !regions && random_.chance(0.4)) {
            add("history", parent);
        }
    }

    int anyNode() { return 1 + random_.below(static_cast<int>(nodes_.size()) - 1); }

    int anyWithin(int node) {
        return nodes_[node].children.empty() || random_.chance(0.2)
                   ? node
                   : anyWithin(nodes_[node].children[random_.below(2)]);
    }

    /// An action on the way to a default becomes a choice, which lets other regions be entered first.
    std::string stirOutsideRegions(int node) { return depthInRegion(node) == 0 ? stir() : ""; }

    bool isInside(int node, int ancestor) const {
        return node > 0 && (nodes_[node].parent == ancestor || isInside(nodes_[node].parent, ancestor));
    }

    std::string condition() {
        return random_.chance(0.5) ? fmt::format("trail % 3 != {}", random_.below(3))
                                   : fmt::format("{}In('s{}')", random_.chance(0.5) ? "!" : "", anyNode());
    }

    std::string stir() {
        return fmt::format("<assign location='trail' expr='(trail * 31 + {}) % 100003'/>", ++actions_);
    }

    std::string action() {
        std::string result = stir();
        if (random_.chance(0.08)) {
            result += fmt::format("<raise event='r{}'/>", random_.below(2));
        }
        if (random_.chance(0.1)) {
            const std::string test = condition();
            result += fmt::format("<if cond=\"{}\">{}<else/>", test, stir());
            result += random_.chance(0.3) ? "<raise event='r0'/></if>" : "</if>";
        }
        return result;
    }

    /// The depth of a state in a parallel region, and 0 for any other.
    int depthInRegion(int node) const {
        int depth = 0;
        bool inRegion = false;
        for (node = nodes_[node].parent; node > 0; node = nodes_[node].parent, ++depth) {
            inRegion = inRegion || nodes_[node].tag == "parallel";
        }
        return inRegion ? depth : 0;
    }

    bool holdsRegions(int node) const {
        return nodes_[node].tag == "parallel" ||
               std::ranges::any_of(nodes_[node].children, [&](int child) { return holdsRegions(child); });
    }

    // Of transitions that are enabled together Qt puts the deeper first, and the standard the earlier. So in regions
    // each event is taken at one depth only, and a transition of a state around them has no action.
    std::string transition(int source) {
        static constexpr std::array kEvents{"a", "a.x", "a.*", "a b", "b", "b", "r0", "r1", "done.state", "", "*"};
        const int choice = random_.below(kEvents.size());
        const int depth = depthInRegion(source);
        const int depthOfEvent = 1 + ((shift_ + std::max(choice, 5)) % 3);
        const bool allowed = depth == 0 || (depth == depthOfEvent && choice < 10);
        std::string event = allowed ? kEvents.at(choice) : "d" + std::to_string(depth);
        // Where each state waits only for its own end, the model says `when done`.
        if (waitsForOwnEnds_ && (event == "done.state" || event == "*")) {
            event = fmt::format("done.state.s{}", source);
        }
        const bool mayLoop = allowed && choice > 5;
        std::string guard = random_.chance(0.4) ? condition() : "";
        if (mayLoop) {
            guard = "fuel &gt; 0" + (guard.empty() ? "" : " &amp;&amp; " + guard);
        }
        std::string result = "<transition";
        result += event.empty() ? "" : " event='" + event + "'";
        result += guard.empty() ? "" : " cond=\"" + guard + "\"";
        // From inside its own state, the standard's algorithm enters states that a history never left.
        const int target = anyNode();
        if (random_.chance(0.85) && (nodes_[target].tag != "history" || !isInside(source, nodes_[target].parent))) {
            const bool forks = nodes_[target].tag == "parallel" && random_.chance(0.5);
            const int first = forks ? anyWithin(nodes_[target].children[0]) : target;
            result += fmt::format(" target='s{}{}'", first,
                                  forks ? fmt::format(" s{}", anyWithin(nodes_[target].children[1])) : "");
        }
        result += random_.chance(0.3) ? " type='internal'>" : ">";
        result += mayLoop ? "<assign location='fuel' expr='fuel - 1'/>" : "";
        return result + (depth == 0 && holdsRegions(source) ? "" : action()) + "</transition>";
    }

    std::string print(int index) {
        const Node& node = nodes_[index];
        if (node.tag == "history") {
            const char* type = random_.chance(0.5) ? "deep" : "shallow";
            const int otherwise = anyWithin(nodes_[node.parent].children[1]);
            return fmt::format("<history id='s{}' type='{}'><transition target='s{}'>{}</transition></history>\n",
                               index, type, otherwise, stirOutsideRegions(index));
        }
        std::string content = "<onentry>" + action() + "</onentry>";
        content += "<onexit>" + action() + "</onexit>\n";
        if (node.tag == "state" && !node.children.empty() && random_.chance(0.3)) {
            const int initial = depthInRegion(index) == 0 ? anyWithin(node.children[1]) : node.children[1];
            content += fmt::format("<initial><transition target='s{}'>{}</transition></initial>", initial,
                                   stirOutsideRegions(index));
        }
        for (int count = node.tag == "final" ? 0 : 1 + random_.below(2); count > 0; --count) {
            content += transition(index) + "\n";
        }
        for (const int child : node.children) {
            content += print(child);
        }
        return fmt::format("<{0} id='s{1}'>{2}</{0}>\n", node.tag, index, content);
    }

    Random random_;
    int shift_ = random_.below(3);
    bool waitsForOwnEnds_ = random_.chance(0.5);
    std::vector<Node> nodes_;
    int actions_ = 0;
};

} // namespace pathfront::testing
