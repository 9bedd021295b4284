#include "ui/panels/dependence/dependence_graph.h"

#include "core/analysis/timing.h"

#include <QFontMetricsF>
#include <QObject>

#include <map>
#include <numeric>

namespace pathfront::inline panels {

namespace {

QString signalSentenceOf(const Model& written, const QString& name, int dependent) {
    const Transition& waiting = written.transitions[dependent];
    const QString other = QString::fromStdString(waiting.name);
    const bool needsEvent = waiting.input != kNoInput && written.inputs[waiting.input].isEvent;
    if (!needsEvent && !waiting.whenDone) {
        return QObject::tr("%1 enters or exits a state that %2 asks about").arg(name, other);
    }
    const QString awaited =
        QString::fromStdString(needsEvent ? written.inputs[waiting.input].name : written.states[waiting.source].name);
    const QString sentence = (needsEvent ? QObject::tr("%1 raises %2, which %3 waits for")
                                         : QObject::tr("%1 finishes %2, which %3 waits for"))
                                 .arg(name, awaited, other);
    return waiting.guard ? QObject::tr("%1, or changes a state that it asks about").arg(sentence) : sentence;
}

} // namespace

QString sentenceOf(const Influence& link, const Model& model) {
    const QString name = QString::fromStdString(model.transitions[link.transition].name);
    if (link.kind == Influence::Kind::Target) {
        return QObject::tr("%1 is the target").arg(name);
    }
    const QString other = model.transitions[link.on].hidden ? QObject::tr("a wait")
                                                            : QString::fromStdString(model.transitions[link.on].name);
    const QString state = QString::fromStdString(model.states[model.transitions[link.on].written().source].name);
    QStringList variables;
    for (const int variable : link.variables) {
        variables << (!model.variables[variable].hidden ? QString::fromStdString(model.variables[variable].name)
                      : variable == model.tokensIssued  ? QObject::tr("the tokens issued")
                      : keepsTime(model, variable)      ? QObject::tr("the clock")
                                                        : QObject::tr("which states are active"));
    }
    variables.removeDuplicates();
    switch (link.kind) {
    case Influence::Kind::Data: return QObject::tr("%1 sets %2, which %3 reads").arg(name, variables.join(", "), other);
    case Influence::Kind::Signal: return signalSentenceOf(model.written(), name, link.on);
    case Influence::Kind::Control: return QObject::tr("%1 commits to %2, where %3 starts").arg(name, state, other);
    default: return QObject::tr("%1 is another way out of %2 than %3").arg(name, state, other);
    }
}

DependenceGraph dependenceGraphOf(const DependenceSubject& subject, bool chainsOnly, const QFont& font,
                                  const std::stop_token& stop) {
    constexpr int kMostLayeredEdges = 400;
    constexpr double kWidestName = 160;
    const Model& model = subject.model();
    const Dependence dependence(model, subject.kind);
    DependenceGraph graph;
    std::vector<Influence> links;
    if (subject.target) {
        links = dependence.influencesOn(*subject.target);
        std::erase_if(links, [](const Influence& link) { return link.kind == Influence::Kind::Critical; });
        std::ranges::transform(links, std::back_inserter(graph.transitions), &Influence::transition);
    } else {
        graph.transitions.resize(model.transitions.size());
        std::iota(graph.transitions.begin(), graph.transitions.end(), 0);
    }
    std::erase_if(graph.transitions, [&](int transition) { return model.transitions[transition].hidden; });
    graph.leftOut = std::max(static_cast<int>(graph.transitions.size()) - DependenceGraph::kMostNodes, 0);
    graph.transitions.resize(graph.transitions.size() - graph.leftOut);
    if (!subject.target || !chainsOnly) {
        links = dependence.influencesAmong(graph.transitions);
    }

    const QFontMetricsF metrics(font);
    std::map<int, int> nodeOf;
    for (const int transition : graph.transitions) {
        nodeOf.emplace(transition, static_cast<int>(graph.names.size()));
        graph.names << metrics.elidedText(QString::fromStdString(model.transitions[transition].name), Qt::ElideMiddle,
                                          kWidestName);
        graph.shape.nodes << QSizeF(metrics.horizontalAdvance(graph.names.last()) + 24, metrics.height() + 10);
    }
    for (const Influence& link : links) {
        if (link.on != link.transition && nodeOf.contains(link.transition) && nodeOf.contains(link.on)) {
            graph.shape.edges << GraphEdge{nodeOf[link.transition], nodeOf[link.on]};
            graph.edges.push_back({link.kind == Influence::Kind::Data, sentenceOf(link, model)});
        }
    }
    graph.shape.engine = graph.shape.edges.size() > kMostLayeredEdges ? LayoutEngine::Springs : LayoutEngine::Layers;
    graph.answer = layOutGraph(graph.shape, stop);
    return graph;
}

} // namespace pathfront::inline panels
