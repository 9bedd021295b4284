#include "core/formats/script/build_model.h"
#include "core/formats/statechart/flatten.h"
#include "tests/core/formats/models/formats.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront::testing {

class TimeOutImportTest : public QObject {
    Q_OBJECT

    static QString modelOf(Chart chart) { return QString::fromStdString(buildModel(flatten(std::move(chart))).text); }

    static QString waitingIn(const std::string& content) {
        return modelOf(readScxml("<scxml><state id='a'><onentry><send id='t' event='late' delay='1.5s'"
                                 "/></onentry><transition event='late' target='b'/>" +
                                 content +
                                 "</state><state id='b'><transition event='go' target='a'/></state></scxml>"));
    }

private Q_SLOTS:

    void readsEachSpelling() {
        for (const std::string label : {"after(2 min)", "after 120s", "After 2 minutes", "after(120, sec)"}) {
            VERIFY_CONTAINS(modelOf(readPlantUml("A --> B : " + label + " / ring\n")), "A -> B after 2min / emit ring");
        }
        VERIFY_CONTAINS(modelOf(readPlantUml("A --> B : after(5)\n")), "on \"after(5)\"");
    }

    void aClockThatFlatteningWouldRestartIsAnInput() {
        const QString model = modelOf(readPlantUml("state On {\n[*] --> X\nX --> Y : go\nY --> X : after(1s)\n}\n"
                                                   "On --> Off : after(5s)\n"));
        VERIFY_CONTAINS(model, "Y -> X after 1s");
        VERIFY_CONTAINS(model, "X -> Off on \"after 5s\"");
    }

    void aTimeOutThatTheTesterDecidesIsAnInput() {
        VERIFY_CONTAINS(modelOf(readPlantUml("A --> B : after(5s) [door is shut]\n")),
                        "on \"after 5s\" [door_is_shut]");
        VERIFY_CONTAINS(modelOf(readPlantUml("A --> B : after(5s)\nB --> A : wait\n")), "on \"after 5s\"");
    }

    void aSendThatEndsWithItsStateIsATimeOut() {
        const std::string wayOut = "<transition event='go' target='b'/>";
        const std::string cancel = "<cancel sendid='t'/>";
        VERIFY_CONTAINS(waitingIn(""), "a -> b after 1500ms");
        VERIFY_CONTAINS(waitingIn(wayOut + "<onexit>" + cancel + "</onexit>"), "a -> b after 1500ms");
        VERIFY_CONTAINS(waitingIn("<transition event='go' target='b'>" + cancel + "</transition>"), "after 1500ms");
        VERIFY_CONTAINS(waitingIn(wayOut), "on late [pending_late]");
        VERIFY_CONTAINS(waitingIn("<transition event='go'>" + cancel + "</transition>"), "on late [pending_late]");
    }

    void anInternalTransitionStays() {
        VERIFY_CONTAINS(waitingIn("<transition event='poll'/>"), ": a on poll\n");
        VERIFY_CONTAINS(modelOf(readCsv("from,on,to\nA,tick,-\nA,go,A\n")),
                        "A_tick: A on tick\nA_go_A: A -> A on go\n");
    }
};

PATHFRONT_SUITE(TimeOutImportTest)

} // namespace pathfront::testing

#include "time_out_import_test.moc"
