#include "core/engine/stimuli.h"
#include "core/engine/tracer.h"
#include "core/explore/move_graph.h"
#include "core/formats/models/cpp/cpp_names.h"
#include "core/io/files.h"
#include "core/model/placeholders.h"
#include "tests/core/formats/models/formats.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <fmt/format.h>

#include <bit>
#include <set>

namespace pathfront {
namespace {

QString besideThisTest(const char* name) {
    return QStringLiteral(PATHFRONT_SOURCE_DIR "/tests/core/formats/models/cpp/") + name;
}

std::string hexOf(const std::string& text) {
    return QByteArray::fromStdString(text).toHex().toStdString();
}

/// As player.inc prints the header's values.
std::string spelled(const Value& value) {
    if (const auto token = tokenOf(value)) {
        return fmt::format("#{}", *token);
    }
    if (isUnchecked(value)) {
        return "_";
    }
    std::string parts;
    if (const auto* items = value.as<Value::List>()) {
        std::ranges::for_each(*items, [&](const Value& item) { parts += spelled(item) + ","; });
        return "[" + parts + "]";
    }
    if (const auto* fields = value.as<Value::Record>()) {
        std::ranges::for_each(*fields, [&](const NamedValue& f) { parts += f.name + ":" + spelled(f.value) + ","; });
        return "[" + parts + "]";
    }
    if (const auto* text = value.as<std::string>()) {
        return "s" + hexOf(*text);
    }
    if (const auto* real = value.as<double>()) {
        return fmt::format("r{}", std::bit_cast<std::int64_t>(*real));
    }
    return value.as<bool>() != nullptr ? fmt::format("b{:d}", *value.as<bool>())
                                       : std::to_string(*value.as<std::int64_t>());
}

/// One program that plays a script to each of many headers, and what the executor says it should print.
class HeaderTestProgram {
public:
    void add(const MachineRef& machine, int randomInputs = 24) {
        Model titled = machine->model().written();
        titled.title = fmt::format("m{} */ \\", ++models_);
        const std::string file = fmt::format("m{}.h", models_);
        writeFile(folder.filePath(QString::fromStdString(file)), writeCppHeader(SyntaxTree(), titled).text);
        const executable::CppNames names(machine->model());
        const std::vector<Stimulus> pool = poolFor(machine, randomInputs);
        std::string cases;
        for (std::size_t i = 0; i < pool.size(); ++i) {
            std::string arguments;
            for (const Field& field : machine->model().inputs[pool[i].input].parameters) {
                arguments += (arguments.empty() ? "" : ", ") +
                             names.literal(machine->valueOf(pool[i].arguments, field.offset, *field.type), *field.type);
            }
            cases += fmt::format("case {}: return m.{}({});\n", i, names.inputs[pool[i].input], arguments);
        }
        includes_ += fmt::format("#include \"{}\"\n", file);
        calls_ += fmt::format("{{ using namespace m{}_model; play<Machine>([](Machine& m, int i) {{ switch (i) {{\n{}"
                              "default: return m.reset(); }} }}); }}\n",
                              models_, cases);
        improvise(machine, pool);
    }

    std::string program() const {
        return includes_ + readFile(besideThisTest("player.inc")) + "int main() {\n" + calls_ + "}\n";
    }

    QTemporaryDir folder;
    std::string script;
    std::vector<std::pair<int, std::string>> expected; ///< with the model's number
    std::set<FaultKind> faults;

private:
    /// Random inputs, and some that a walk has found to pass guards.
    std::vector<Stimulus> poolFor(const MachineRef& machine, int randomInputs) {
        std::vector<Stimulus> pool = testing::makeStimuli(*machine, randomInputs, random_);
        for (const Transition& transition : machine->model().transitions) {
            for (int early = 0; transition.written().after > 0 && early < 2; ++early) {
                pool.push_back({machine->model().wait.value(), {{transition.written().after - early}}});
            }
        }
        MoveGraph graph(std::make_shared<MoveRules>(machine));
        const MoveGraph::Move* last = graph.start();
        for (int step = 0; last != nullptr && step < 80; ++step) {
            const auto moves = graph.moves(last->to);
            last = moves.empty() ? graph.start() : &moves[random_.below(static_cast<int>(moves.size()))];
            if (!moves.empty() && std::ranges::count(pool, graph.stimulus(*last)) == 0) {
                pool.push_back(graph.stimulus(*last));
            }
        }
        return pool;
    }

    void improvise(const MachineRef& machine, const std::vector<Stimulus>& pool) {
        Tracer tracer(machine);
        std::vector<int> faulted(pool.size());
        for (int step = 0; step < 2000; ++step) {
            if (step % 50 == 0 || tracer.executor.fault()) {
                script += "-1 ";
                note(tracer.start(), tracer.executor);
                continue;
            }
            std::size_t choice = 0;
            for (int tries = 0; tries < 6; ++tries) { // ignored inputs and early faults would keep it near the start
                choice = random_.below(static_cast<int>(pool.size()));
                if (faulted[choice] < 3 && machine->reaction(tracer.executor.state(), pool[choice].input) != nullptr) {
                    break;
                }
            }
            script += fmt::format("{} ", choice);
            // The header ignores an input that is not allowed.
            Locations place;
            tracer.executor.savePlace(place);
            note(tracer.send(pool[choice]).value_or(Step{.state = machine->stateText(place)}), tracer.executor);
            faulted[choice] += tracer.executor.fault() ? 1 : 0;
        }
        script += "-2\n";
    }

    void note(const Step& step, const Executor& executor) {
        const Model& model = executor.machine().model();
        std::string line = hexOf(step.state);
        for (const int t : executor.fired()) {
            line += model.isChart() && model.transitions[t].hidden ? "" : fmt::format(" {}", t);
        }
        for (const Output& output : step.outputs) {
            line += " " + hexOf(output.name) + spelled({output.arguments});
        }
        faults.insert(executor.fault().kind);
        expected.emplace_back(models_, executor.fault() ? describe(executor.fault(), model) : line);
    }

    Random random_{1};
    int models_ = 0;
    std::string includes_;
    std::string calls_;
};

} // namespace

class HeaderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void doesWhatTheExecutorDoes() {
        HeaderTestProgram testProgram;
        testProgram.add(testing::machineOf(readFile(besideThisTest("everything.efsm"))), 200);
        testProgram.add(testing::machineOf(readFile(besideThisTest("../../../../exported/hostile.efsm"))));
        testProgram.add(testing::machineOf(readFile(besideThisTest("faulty-chart.efsm"))));
        testProgram.add(testing::machineOf(
            "efsm 1\nvar m: map<int, int, 1>\ninput put(k: int in 0..1)\ninput get(k: int in 0..1)\n"
            "output is(n: int)\nstate S initial\np: S on put / m[k] = k + 1\ng: S on get / emit is(m[k])\n"));
        for (const QFileInfo& file : QDir(PATHFRONT_SOURCE_DIR "/models").entryInfoList({"*.efsm"})) {
            testProgram.add(testing::bundledMachine(file.baseName()));
        }
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            testProgram.add(testing::machineOf(testing::makeModel(seed, {.data = seed % 2 == 0})));
        }
        testProgram.add(
            testing::machineOf(readFile(besideThisTest("../../../../cases/verdicts/invariant-in-wait.efsm")) +
                               "longer: C -> A after 5s\n"));
        for (int kind = 1; kind <= static_cast<int>(FaultKind::BrokenInvariant); ++kind) {
            QVERIFY2(testProgram.faults.contains(FaultKind(kind)), std::string(describe(FaultKind(kind))).c_str());
        }

        writeFile(testProgram.folder.filePath("main.cpp"), testProgram.program());
        QProcess process;
        process.setWorkingDirectory(testProgram.folder.path());
        process.start(PATHFRONT_CXX, {"-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror",
                                      "main.cpp", "-o", "player"});
        QVERIFY(process.waitForFinished(-1));
        QVERIFY2(process.exitCode() == 0, process.readAllStandardError().left(3000));

        process.start(testProgram.folder.filePath("player"), QStringList());
        process.write(QByteArray::fromStdString(testProgram.script));
        process.closeWriteChannel();
        QVERIFY(process.waitForFinished(-1));
        for (const auto& [model, line] : testProgram.expected) {
            const QString prefix = QStringLiteral("model %1: ").arg(model);
            QCOMPARE(prefix + QString::fromUtf8(process.readLine()), prefix + QString::fromStdString(line) + u'\n');
        }
        QVERIFY(process.atEnd());
    }
};

PATHFRONT_SUITE(HeaderTest)

} // namespace pathfront

#include "header_test.moc"
