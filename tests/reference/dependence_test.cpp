#include "core/analysis/dependence/dependence.h"
#include "core/engine/compile.h"
#include "core/io/files.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pathfront {

/// Compares with the answers of an independent implementation, in the folder that PATHFRONT_SHARED names.
class ReferenceDependenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void initTestCase() {
        if (!QFile::exists(qEnvironmentVariable("PATHFRONT_SHARED") + "/reference/dependence.json")) {
            QSKIP("PATHFRONT_SHARED names no folder with reference/dependence.json");
        }
    }

    void equalsTheReference_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"atm", "atm-noexit", "cashier", "cashier-noexit", "cruise-control",
                                 "cruise-control-noexit", "fuel-pump", "fuel-pump-noexit", "transport", "vending"}) {
            QTest::newRow(name) << name;
        }
    }

    void equalsTheReference() {
        QFETCH(QString, name);
        const std::string json = readFile(qEnvironmentVariable("PATHFRONT_SHARED") + "/reference/dependence.json");
        const QJsonObject reference = QJsonDocument::fromJson(QByteArray::fromStdString(json))[name].toObject();
        QVERIFY(!reference.isEmpty());
        const MachineRef machine = compile(SyntaxTree(testing::sourceText("models/" + name + ".efsm"))).machine;
        const Model& model = machine->model();
        const auto expected = [&](const char* key) {
            const auto index = [&](const QJsonValue& transition) {
                return indexOf(model.transitions, transition.toString().toStdString()).value();
            };
            std::vector<DependenceEdge> edges;
            for (const QJsonValue edge : reference[key].toArray()) {
                edges.emplace_back(index(edge[0]), index(edge[1]));
            }
            std::ranges::sort(edges);
            return edges;
        };
        for (const auto& [kind, key] : kControlKindNames) {
            const Dependence dependence(model, kind);
            QVERIFY2(dependence.controlEdges() == expected(key), key);
            QCOMPARE(dependence.dataEdges(), expected("data"));
        }
    }
};

PATHFRONT_SUITE(ReferenceDependenceTest)

} // namespace pathfront

#include "dependence_test.moc"
