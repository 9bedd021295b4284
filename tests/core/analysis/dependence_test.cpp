#include "core/analysis/dependence/dependence.h"
#include "core/engine/compile.h"
#include "tests/core/analysis/oracle.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace pathfront {
namespace {

int drawBelow(int bound) {
    return *rc::gen::resize(100, rc::gen::inRange(0, bound));
}

/// Small and often sparse, so that it has dead ends, unreachable parts, several sinks and irreducible loops.
std::string randomShape() {
    const int states = 1 + drawBelow(9);
    std::string text = "efsm 1\ninput go\nvar v0: int\nvar v1: int\nvar v2: int\nstate S0 initial\n";
    for (int state = 1; state < states; ++state) {
        text += fmt::format("state S{}\n", state);
    }
    const int transitions = drawBelow(2 * states + 3);
    for (int t = 0; t < transitions; ++t) {
        const std::array labels = {
            "", "", "[v{0} > 0]", "/ v{0} = 1", "/ v{0} = v{1}", "/ if (v{0} > 0) {{ v{1} = 2 }}"};
        const int source = t < states && drawBelow(4) > 0 ? t : drawBelow(states);
        const int target = drawBelow(states);
        const char* label = labels.at(drawBelow(labels.size()));
        const int first = drawBelow(3);
        text += fmt::format("t{}: S{} -> S{} on go {}\n", t, source, target,
                            fmt::format(fmt::runtime(label), first, drawBelow(3)));
    }
    return text;
}

} // namespace

class DependenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void equalsTheDefinitionsOnRandomModels() {
        testing::checkProperty(600, [] {
            const std::string text = randomShape();
            RC_LOG() << text;
            const MachineRef machine = compile(SyntaxTree(text)).machine;
            RC_ASSERT(machine != nullptr);
            const Model& model = machine->model();
            const std::vector<DependenceEdge> data = testing::dataByDefinition(model);
            for (const auto& [kind, name] : kControlKindNames) {
                RC_LOG() << name << '\n';
                const Dependence dependence(model, kind);
                std::vector<DependenceEdge> edges = testing::controlByDefinition(model, kind);
                RC_ASSERT(dependence.controlEdges() == edges);
                RC_ASSERT(dependence.dataEdges() == data);
                edges.insert(edges.end(), data.begin(), data.end());
                for (int target = 0; target < std::ssize(model.transitions); ++target) {
                    const TargetSets expected = testing::setsByDefinition(model, edges, target);
                    RC_ASSERT(dependence.setsOf(target).affecting == expected.affecting);
                    RC_ASSERT(dependence.setsOf(target).critical == expected.critical);
                }
            }
        });
    }

    void explainsEachMemberByAChainOfRealEdges() {
        testing::checkProperty(300, [] {
            const MachineRef machine = compile(SyntaxTree(randomShape())).machine;
            const Model& model = machine->model();
            const Dependence dependence(model, ControlKind::Ntscd);
            for (int target = 0; target < std::ssize(model.transitions); ++target) {
                const std::vector<Influence> links = dependence.influencesOn(target);
                TargetSets sets;
                for (const Influence& link : links) {
                    (link.kind == Influence::Kind::Critical ? sets.critical : sets.affecting)
                        .push_back(link.transition);
                    const DependenceEdge edge(link.transition, link.on);
                    if (link.kind == Influence::Kind::Data) {
                        RC_ASSERT(std::ranges::binary_search(dependence.dataEdges(), edge) && !link.variables.empty());
                    } else if (link.kind == Influence::Kind::Control) {
                        RC_ASSERT(std::ranges::binary_search(dependence.controlEdges(), edge));
                    }
                    const std::vector<Influence> chain = chainFrom(links, link.transition);
                    RC_ASSERT((chain.empty() ? link.transition : chain.back().on) == target);
                }
                std::ranges::sort(sets.affecting);
                RC_ASSERT(sets.affecting == dependence.setsOf(target).affecting);
                RC_ASSERT(sets.critical == dependence.setsOf(target).critical);
            }
        });
    }

    void givesThePapersSetsForVending() {
        const MachineRef machine = compile(SyntaxTree(testing::sourceText("models/vending.efsm"))).machine;
        const Model& model = machine->model();
        const TargetSets sets = Dependence(model, ControlKind::Ntscd).setsOf(*indexOf(model.transitions, "t8"));
        QStringList outside;
        for (int t = 0; t < std::ssize(model.transitions); ++t) {
            if (!std::ranges::binary_search(sets.affecting, t)) {
                outside << QString::fromStdString(model.transitions[t].name);
            }
        }
        QCOMPARE(outside.join(' '), "t7 t17 t24 t26");
    }

    void followsAChainTooLongForRecursion() {
        constexpr int kLength = 100'000;
        Model model;
        model.states.resize(kLength + 1);
        model.transitions.resize(2 * std::size_t{kLength});
        for (int state = 0; state < kLength; ++state) {
            model.transitions[state].source = model.transitions[kLength + state].source = state;
            model.transitions[state].target = state + 1;
            model.transitions[kLength + state].target = kLength;
        }
        const TargetSets sets = Dependence(model, ControlKind::Ntscd).setsOf(kLength - 1);
        QCOMPARE(sets.affecting.size(), kLength);
        QCOMPARE(sets.critical.size(), kLength);
        QCOMPARE(sets.critical.front(), kLength);
    }
};

PATHFRONT_SUITE(DependenceTest)

} // namespace pathfront

#include "dependence_test.moc"
