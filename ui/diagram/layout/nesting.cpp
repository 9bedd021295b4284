#include "ui/diagram/layout/nesting.h"

#include "ui/diagram/layout/level.h"
#include "ui/diagram/layout/level_parts.h"
#include "ui/diagram/layout/moving.h"
#include "ui/diagram/layout/packing.h"
#include "ui/diagram/layout/rerouting.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace pathfront::inline diagram {
namespace {

constexpr double partGap = 40;
/// Room beside a container, or a state that edges reach from other levels, for those edges to pass.
constexpr double passingRoom = 10;

/// A part that is laid out in coordinates of its own.
struct PlacedPart {
    Placement placement;
    QRectF bounds;
};

class NestedLayout {
public:
    NestedLayout(const DiagramContent& content, int root, const ArrangeOptions& options, Ranker ranker,
                 const std::stop_token& stop)
        : content_(content), root_(root), options_(options), stop_(stop), triesFrames_(ranker == Ranker::Graphviz) {
        const int end = root < 0 ? static_cast<int>(content.states.size()) : content.states[root].end;
        std::vector<LevelPart*> all;
        for (int level = root; level < end; ++level) {
            if (level < 0 || content.states[level].isContainer()) {
                for (LevelPart& part : levels_[level] = partsOf(content, level)) {
                    all.push_back(&part);
                    transitions_ += part.transitions.size();
                }
            }
        }
        message_ = rankParts(all, options, ranker, stop);
    }

    QString arrange(Diagram& diagram) {
        constexpr std::size_t mostLevelsTried = 12;
        for (const auto& [level, parts] : levels_) {
            const bool isWhole =
                level < 0 || (content_.states[level].parent < 0 && content_.childrenOf(-1).size() == 1);
            frames_[level] = isWhole ? options_.frame : innerFrames.front();
        }
        if (triesFrames_ && transitions_ <= smallDiagram && levels_.size() <= mostLevelsTried) {
            chooseFrames(diagram);
        }
        arrangeLevels(diagram, triesFrames_ ? routingBudget : quickRoutingBudget);
        return message_;
    }

private:
    static constexpr std::array<QSizeF, 3> innerFrames{{{620, 500}, {1100, 260}, {300, 900}}};

    /// Which shape suits a level shows only in the whole. So each level in turn, from the outside in, tries the others.
    void chooseFrames(const Diagram& unplaced) {
        const auto merit = [&] {
            Diagram trial = unplaced;
            arrangeLevels(trial, 0);
            const QRectF all = root_ < 0 ? trial.bounds() : trial.states()[root_];
            const double across = options_.frame.width() / all.width();
            const double down = options_.frame.height() / all.height();
            return std::min({across, down, 1.0}) * std::pow(across * down, 0.15);
        };
        double best = merit();
        for (auto& [level, frame] : frames_) {
            for (const QSizeF other : innerFrames) {
                const QSizeF before = std::exchange(frame, other);
                const double tried = before == other || stop_.stop_requested() ? 0 : merit();
                frame = tried > 1.02 * best ? other : before;
                best = frame == before ? best : tried;
            }
        }
    }

    void arrangeLevels(Diagram& diagram, int budget) {
        for (auto& [level, parts] : levels_) {
            arrangeChildren(diagram, level, parts, frames_[level]);
            std::vector<int> crossing;
            for (int i = 0; i < std::ssize(content_.transitions); ++i) {
                const TransitionContent& edge = content_.transitions[i];
                if (edge.level == level && !edge.isLoop() &&
                    (edge.crossesLevels() || (level >= 0 && content_.states[level].tiled))) {
                    crossing.push_back(i);
                }
            }
            if (!crossing.empty() && budget > 0 && !stop_.stop_requested()) {
                placeInside(diagram, level, reroutedAtLevel(diagram, level, crossing, budget));
            }
        }
    }

    /// Gives the part's states the sizes that they have come to, and its edges the places of their real ends.
    void measure(const Diagram& diagram, LevelPart& part) const {
        for (std::size_t i = 0; i < part.states.size(); ++i) {
            if (part.states[i] < 0) {
                continue;
            }
            const StateContent& state = content_.states[part.states[i]];
            StateContent& node = part.flat.states[i];
            const QRectF box = state.isContainer() ? diagram.states()[part.states[i]] : rectAround({}, state.size);
            node.size = box.size();
            node.footprint = state.isContainer() ? diagram.endAt(part.states[i]).footprint.translated(-box.center())
                                                 : state.footprint;
            const bool passed = !state.crossing.empty() || std::ranges::any_of(state.transitions, [&](int index) {
                return content_.transitions[index].crossesLevels();
            });
            if (state.kind != StateContent::Kind::Region && (passed || state.isContainer())) {
                node.footprint = grown(node.footprint, passed ? passingRoom : passingRoom / 2);
            }
        }
        for (std::size_t i = 0; part.ranking && i < part.transitions.size(); ++i) {
            const TransitionContent& edge = content_.transitions[part.transitions[i]];
            const auto portOf = [&](int state, int outer) {
                return state == outer ? QPointF() : diagram.states()[state].center() - diagram.states()[outer].center();
            };
            Ranking::EdgeRanks& course = part.ranking->courses[i];
            const std::size_t source =
                part.ranking->rankOfState[part.flat.transitions[i].source] == course.firstRank ? 0 : 1;
            course.ports[source] = portOf(edge.source, edge.outerSource);
            course.ports[1 - source] = portOf(edge.target, edge.outerTarget);
        }
    }

    /// Remembered, because trying a frame for one level leaves most others as they were.
    const PlacedPart& placedPart(const LevelPart& part, QSizeF frame) {
        std::vector<double> given{frame.width(), frame.height()};
        for (const StateContent& node : part.flat.states) {
            given.insert(given.end(), {node.size.width(), node.size.height()});
        }
        for (std::size_t i = 0; part.ranking && i < part.transitions.size(); ++i) {
            const auto [first, last] = part.ranking->courses[i].ports;
            given.insert(given.end(), {first.x(), first.y(), last.x(), last.y()});
        }
        const auto [known, isNew] = placed_.try_emplace({&part, std::move(given)});
        return isNew ? known->second = placePart(part, frame) : known->second;
    }

    PlacedPart placePart(const LevelPart& part, QSizeF frame) {
        double area = 0;
        for (const StateContent& node : part.flat.states) {
            area += node.footprint.width() * node.footprint.height();
        }
        ArrangeOptions options = options_;
        options.frame = frame * std::max(1.0, std::sqrt(area / (frame.width() * frame.height())));
        PlacedPart placed;
        if (part.states.size() == 1) {
            placed.placement.centres[1] = {};
        } else if (part.ranking) {
            placed.placement = layeredPlacement(part.flat, *part.ranking, options, stop_);
        } else {
            Arrangement arrangement = arrangeLevel(part.flat, options, stop_);
            placed.placement = std::move(arrangement.placement);
            message_ = message_.isEmpty() ? arrangement.fallbackMessage : message_;
        }
        for (std::size_t i = 0; i < part.states.size(); ++i) {
            const StateContent& node = part.flat.states[i];
            placed.bounds |=
                part.states[i] < 0 ? QRectF() : node.footprint.translated(placed.placement.centres[node.id]);
        }
        for (auto& [id, route] : placed.placement.routes) {
            const TransitionContent& edge = content_.transitions[part.transitions[id - 1]];
            // The lane of an edge across levels stays free, and the edge is routed once the whole level stands.
            route.via = edge.crossesLevels() ? QPolygonF({*route.label}) : route.via;
            placed.bounds |= rectAround(*route.label, edge.label.size) | grown(route.via.boundingRect(), 1);
        }
        return placed;
    }

    void arrangeChildren(Diagram& diagram, int level, std::vector<LevelPart>& parts, QSizeF frame) {
        const bool tiled = level >= 0 && content_.states[level].tiled;
        std::vector<PlacedPart> placed;
        std::vector<QSizeF> sizes;
        for (LevelPart& part : parts) {
            measure(diagram, part);
            placed.push_back(placedPart(part, frame));
            if (const int only = part.states.front(); tiled && content_.states[only].isContainer()) {
                placed.back().bounds = diagram.extentOf(only).translated(-diagram.states()[only].center());
            } else if (tiled && content_.states[only].collapsed) {
                placed.back().bounds = grown(placed.back().bounds, collapsedRegionMargin);
            }
            sizes.push_back(placed.back().bounds.size());
        }
        const std::vector<QPointF> corners = packInRows(sizes, tiled ? 0 : partGap, frame);
        Placement change;
        QRectF all;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            addPart(change, diagram, parts[i], placed[i].placement, corners[i] - placed[i].bounds.topLeft());
            all |= QRectF(corners[i], sizes[i]);
        }
        if (tiled) {
            addLabelsBelow(change, level, all);
        }
        placeInside(diagram, level, change);
    }

    /// The containers further out wait for their turn. Fitted now, they would cut tiles from regions that still
    /// overlap.
    void placeInside(Diagram& diagram, int level, const Placement& change) const {
        diagram.place(change, level < 0 ? std::set<ElementId>() : std::set{content_.states[level].id});
    }

    void addPart(Placement& change, const Diagram& diagram, const LevelPart& part, const Placement& own,
                 QPointF offset) const {
        offset = {std::ceil(offset.x()), std::ceil(offset.y())};
        for (const auto& [id, centre] : own.centres) {
            const int state = part.states[id - 1];
            if (state >= 0 && content_.states[state].isContainer()) {
                change.update(
                    shiftedContent(diagram, state, (centre + offset - diagram.states()[state].center()).toPoint()));
            } else if (state >= 0) {
                change.centres[content_.states[state].id] = centre + offset;
            }
        }
        for (const auto& [id, route] : own.routes) {
            change.routes[content_.transitions[part.transitions[id - 1]].id] = {route.via.translated(offset),
                                                                                *route.label + offset};
        }
    }

    /// Regions leave no room between them, so the labels of transitions that join them wait in rows underneath.
    void addLabelsBelow(Placement& change, int level, const QRectF& regions) const {
        const double margin = content_.states[level].padding;
        QPointF next = regions.bottomLeft() + QPointF(margin, 0);
        double bottom = next.y();
        for (const int index : content_.states[level].inner) {
            const TransitionContent& edge = content_.transitions[index];
            if (edge.isLoop()) {
                continue;
            }
            if (next.x() + edge.label.size.width() + margin > regions.right() && bottom > next.y()) {
                next = {regions.left() + margin, bottom + margin};
            }
            const QRectF label(next, edge.label.size);
            const QPointF centre = label.center().toPoint();
            change.routes[edge.id] = {QPolygonF({centre}), centre};
            next.rx() += label.width() + partGap;
            bottom = std::max(bottom, label.bottom());
        }
    }

    const DiagramContent& content_;
    int root_;
    const ArrangeOptions& options_;
    const std::stop_token& stop_;
    bool triesFrames_;             ///< not while an edit waits
    std::map<int, QSizeF> frames_; ///< that each level is shaped to fit
    std::map<std::pair<const LevelPart*, std::vector<double>>, PlacedPart> placed_;
    std::map<int, std::vector<LevelPart>, std::greater<>> levels_; ///< inner ones come first
    std::size_t transitions_ = 0;
    QString message_;
};

} // namespace

QString arrangeInside(Diagram& diagram, int container, const ArrangeOptions& options, Ranker ranker,
                      const std::stop_token& stop) {
    return NestedLayout(diagram.content(), container, options, ranker, stop).arrange(diagram);
}

} // namespace pathfront::inline diagram
