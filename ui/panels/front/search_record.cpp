#include "ui/panels/front/search_record.h"

#include "core/engine/executor.h"
#include "core/generate/fronts/targets.h"
#include "core/model/name_table.h"
#include "ui/widgets/controls.h"

namespace pathfront::inline panels {

QString FoundFront::targetName() const {
    return QString::fromStdString(elementOfTarget(search->machine->model(), front->target).name);
}

QString runLabel(const FrontOptions& options) {
    QStringList parts{QString::fromStdString(nameIn(kAlgorithmNames, options.algorithm)),
                      QObject::tr("seed %1").arg(options.seed)};
    const FrontOptions defaults = FrontOptions::defaultsFor(options.algorithm);
    const auto mention = [&](auto option, const QString& words) {
        if (options.*option != defaults.*option) {
            parts << words.arg(options.*option);
        }
    };
    mention(&FrontOptions::tau, QObject::tr("tau %L1"));
    mention(&FrontOptions::evaluations, QObject::tr("%L1 eval."));
    mention(&FrontOptions::runs, QObject::tr("runs %L1"));
    mention(&FrontOptions::restarts, QObject::tr("restarts %L1"));
    mention(&FrontOptions::maxLength, QObject::tr("length %L1"));
    if (options.effort) {
        parts << QObject::tr("effort %L1").arg(*options.effort);
    }
    return parts.join(QStringLiteral(" · "));
}

QString sizeOf(const TargetFront& front, const FrontPoint& point) {
    return (front.mutants ? QObject::tr("%1 · catches %L2 of %L3") : QObject::tr("%1 · covers %2 of %3"))
        .arg(counted(std::ssize(point.stimuli), QObject::tr("%1 input"), QObject::tr("%1 inputs")))
        .arg(front.heightOf(point))
        .arg(front.ceiling());
}

std::string modelFileOf(const Document& document) {
    return (document.isBundled() ? document.fileName() : document.path()).toStdString();
}

TestSuite originOf(const SearchRecord& search, const Document& document) {
    return suiteWithoutTests(*search.machine, modelFileOf(document), search.options, search.result);
}

TestCase extendedTest(TestCase test, const MachineRef& machine, std::vector<Stimulus> stimuli,
                      const std::vector<Stimulus>& further) {
    if (!further.empty()) {
        stimuli.insert(stimuli.end(), further.begin(), further.end());
        test.trace = traceOf(machine, stimuli);
        test.f1.reset();
        test.f2.reset();
    }
    return test;
}

std::vector<FiredTransition> firedBy(const MachineRef& machine, const std::vector<Stimulus>& stimuli) {
    Executor executor(machine);
    std::vector<FiredTransition> fired;
    for (int input = 0; input <= std::ssize(stimuli); ++input) {
        input == 0 ? executor.start() : executor.send(stimuli[input - 1].input, stimuli[input - 1].arguments);
        for (const int transition : executor.fired()) {
            fired.push_back({transition, input});
        }
    }
    return fired;
}

} // namespace pathfront::inline panels
