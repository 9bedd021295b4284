#include "ui/diagram/layout/level.h"

#include "ui/diagram/layout/layers.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace pathfront::inline diagram {
namespace {

/// Past this many, dot takes too long and sfdp places the states.
constexpr std::size_t largeDiagram = 2000;
/// Between the two, sfdp takes over if dot has not answered by then.
constexpr std::chrono::milliseconds patienceWithDot(3000);

/// 1 without folds; less with them, and less still the more edges turn at them.
double plainness(const Layers& layers) {
    if (layers.rows.back().column == 0) {
        return 1;
    }
    const auto turning = std::ranges::count_if(layers.chains, [&](const std::vector<SlotPlace>& chain) {
        return !chain.empty() && layers.rows[chain.front().row].column != layers.rows[chain.back().row].column;
    });
    // Edges that turn round a container go a long way.
    const bool holdsContainers = std::ranges::any_of(layers.rows, [](const SlotRow& row) {
        return std::ranges::any_of(row.cells, [](const LayerSlot& slot) { return slot.play > 0; });
    });
    return (holdsContainers ? 0.75 : 0.91) -
           0.5 * static_cast<double>(turning) / static_cast<double>(layers.chains.size() + 1);
}

/// Equal for layers that have the same slots in the same rows, as several styles often give.
std::vector<int> signatureOf(const Layers& layers) {
    std::vector<int> signature{static_cast<int>(layers.direction)};
    for (const SlotRow& row : layers.rows) {
        signature.push_back(-1 - row.column);
        for (const LayerSlot& slot : row.cells) {
            signature.push_back(slot.hasLabel ? 1 : 0);
        }
    }
    return signature;
}

/// Places the states only; edges take their default courses.
Arrangement springArrangement(const DiagramContent& content, const GraphvizHelper& helper,
                              const std::stop_token& stop) {
    const DiagramGraph graph = graphOf(content, LayoutEngine::Springs, FlowDirection::TopDown);
    const LayoutAnswer answer = layOutGraph(graph.shape, stop, helper);
    Arrangement arrangement{{}, answer.message};
    for (std::size_t i = 0; i < content.states.size(); ++i) {
        const StateContent& state = content.states[i];
        arrangement.placement.centres[state.id] =
            (answer.layout.centres[graph.nodeOfState[i]] - state.footprint.center()).toPoint();
    }
    return arrangement;
}

} // namespace

Placement layeredPlacement(const DiagramContent& content, const Ranking& ranking, const ArrangeOptions& options,
                           const std::stop_token& stop) {
    const bool small = content.transitions.size() <= smallDiagram;
    std::vector<FlowDirection> directions{options.direction.value_or(FlowDirection::TopDown)};
    if (!options.direction && small) {
        directions.push_back(FlowDirection::LeftToRight);
    }
    const std::vector<double> breadths = small ? std::vector{1.4, 1.1, 0.85, 0.65, 0.5} : std::vector{4.0};
    Layers best;
    double bestScore = -1;
    std::map<std::vector<int>, QSizeF> tried;
    // Returns the style's size as a share of the frame.
    const auto tryStyle = [&](const LayerStyle& style, double handicap) {
        Layers layers = buildLayers(content, ranking, style);
        const auto [known, isNew] = tried.try_emplace(signatureOf(layers));
        const QSizeF size = isNew ? known->second = spaceLayers(layers) : known->second;
        const QSizeF frame = options.frame;
        const double zoom = std::min({frame.width() / size.width(), frame.height() / size.height(), 1.0});
        if (const double score = handicap * plainness(layers) * zoom; isNew && score > bestScore) {
            bestScore = score;
            best = std::move(layers);
        }
        return QRectF(0, 0, size.width() / frame.width(), size.height() / frame.height());
    };
    for (const FlowDirection direction : directions) {
        // States are wide, so edges have more room to meet them from above and below.
        double handicap = direction == FlowDirection::TopDown ? 1 : 0.8;
        for (const double breadth : breadths) {
            const double room = breadth * turned(QRectF({}, options.frame), direction).width();
            const QRectF share = turned(tryStyle({direction, room, 1}, handicap), direction);
            // A fold runs against the flow, which is not what someone who names a direction expects.
            // Nor does it pay on a chart's level of a few ranks.
            if ((!options.direction || !small) && (!content.isChart || ranking.ranks > 3)) {
                const double columns = std::sqrt(share.height() / share.width());
                for (int count = std::max(2, static_cast<int>(columns)); count <= std::ceil(columns); ++count) {
                    tryStyle({direction, room, count}, handicap);
                }
            }
            handicap *= 0.985;
            if (stop.stop_requested()) {
                break;
            }
        }
    }
    return placementOf(content, best);
}

Arrangement arrangeLevel(const DiagramContent& content, const ArrangeOptions& options, const std::stop_token& stop) {
    if (content.states.empty()) {
        return {};
    }
    const std::size_t size = std::max(content.transitions.size(), content.states.size());
    if (size <= largeDiagram) {
        const DiagramGraph graph =
            graphOf(content, LayoutEngine::Layers, options.direction.value_or(FlowDirection::TopDown));
        GraphvizHelper helper = options.helper;
        const bool mayBeTangled = size > smallDiagram;
        if (mayBeTangled) {
            helper.timeout = std::min(helper.timeout, patienceWithDot);
        }
        const LayoutAnswer answer = layOutGraph(graph.shape, stop, helper);
        if (!mayBeTangled || answer.outcome != LayoutOutcome::TimedOut) {
            return {layeredPlacement(content, rankingOf(content, graph, answer.layout), options, stop), answer.message};
        }
    }
    return springArrangement(content, options.helper, stop);
}

} // namespace pathfront::inline diagram
