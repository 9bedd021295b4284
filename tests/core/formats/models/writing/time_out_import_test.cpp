#include "core/formats/script/build_model.h"
#include "core/formats/statechart/normalize.h"
#include "tests/core/formats/models/formats.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront::testing {

class TimeOutImportTest : public QObject {
    Q_OBJECT

    static QString modelOf(Chart chart) {
        return QString::fromStdString(buildModel(normalized(std::move(chart))).text);
    }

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
        VERIFY_CONTAINS(modelOf(readPlantUml("state c <<choice>>\nA --> c : go\nc --> B : after(5s)\n")),
                        "c -> B on continue_c [after_5s]");
    }

    void eachStateHasItsOwnClock() {
        const QString model = modelOf(readPlantUml("state On {\n[*] --> X\nX --> Y : go\nY --> X : after(1s)\n}\n"
                                                   "On --> Off : after(5s)\n"));
        VERIFY_CONTAINS(model, "Y -> X after 1s");
        VERIFY_CONTAINS(model, "On -> Off after 5s");
    }

    void aSendInARegionIsATimeOutIfNoOtherRegionMeddles() {
        const auto region = [](const std::string& id, const std::string& event, const std::string& sendId) {
            return "<state id='" + id + "'><onentry><send id='" + sendId + "' event='" + event +
                   "' delay='2s'/></onentry>"
                   "<onexit><cancel sendid='" +
                   sendId + "'/></onexit><transition event='" + event + "'/></state>";
        };
        const auto beside = [&](const std::string& other) {
            return modelOf(readScxml("<scxml><parallel>" + region("a", "late", "t") + other + "</parallel></scxml>"));
        };
        VERIFY_CONTAINS(beside(region("b", "later", "u")), ": a after 2s");
        VERIFY_CONTAINS(beside(region("b", "late", "u")), ": a on late [pending_late]");
        VERIFY_CONTAINS(beside(region("b", "later", "t")), ": a on late [pending_late]");
    }

    void aStateMayTakeTheTimeOutOfOneInsideIt() {
        const auto leadingTo = [](const std::string& target, const std::string& action) {
            return modelOf(
                readScxml("<scxml><datamodel><data id='T' expr='2'/></datamodel><state id='p'>"
                          "<transition event='late go' target='" +
                          target + "'>" + action +
                          "</transition>"
                          "<state id='a'><onentry><send id='t' event='late' delayexpr=\"T + 's'\"/></onentry>"
                          "<onexit><cancel sendid='t'/></onexit></state></state><state id='b'/></scxml>"));
        };
        VERIFY_CONTAINS(leadingTo("b", ""), ": a -> b after 2s");
        VERIFY_CONTAINS(leadingTo("b", ""), ": p -> b on go");
        VERIFY_CONTAINS(leadingTo("a", ""), ": p -> a on late [pending_late]");
        VERIFY_CONTAINS(leadingTo("b", "<assign location='T' expr='3'/>"), ": p -> b on late [pending_late]");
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
