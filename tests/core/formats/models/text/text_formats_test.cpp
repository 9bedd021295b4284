#include "tests/core/formats/models/formats.h"
#include "tests/core/formats/models/text/outline.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront {

using testing::arrowsOf;
using testing::remarkOutline;

namespace {

constexpr std::string_view kPlayerUml = "@startuml\n"
                                        "title Player\n"
                                        "skinparam state {\n Color red\n}\n"
                                        "/' a --> b\n'/\n"
                                        "[*] -down-> Off\n"
                                        "Off -[#red,dashed]-> On : power(level: int) [level > 0]\\n/ lit = 1\n"
                                        "state \"Switched on\" as On #pink {\n"
                                        "  [*] -> Idle\n"
                                        "  Idle --> Off : quit\n"
                                        "  Idle : entry / beep()\n"
                                        "  Idle : tick / count++\n"
                                        "}\n"
                                        "note left of Off\n x --> y\nend note\n"
                                        "On[H] <-- Off : resume\n"
                                        "@enduml\n";

constexpr std::string_view kLockSmc = "%{ /* host %}\n%start Main::Shut\n%class Lock\n"
                                      "%map Main\n%%\n"
                                      "Shut Exit { dim(); } { /* a /* nested */ comment */\n"
                                      "  Touch push(Pin::Ask) {}\n"
                                      "  Done(ok: bool) [ok] Open {}\n"
                                      "}\n"
                                      "Open Entry { light(); } { Default nil { buzz(); } }\n"
                                      "Default { Reset Shut {} }\n"
                                      "%%\n%map Pin\n%%\n"
                                      "Ask { Key(n: int) pop(Done, n == 7) {} }\n"
                                      "%%\n";

QString refusalBy(Chart (*read)(std::string_view), std::string_view text) {
    return testing::refusalOf([&] { read(text); });
}

} // namespace

class TextFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void readsPlantUmlHierarchyAndSkipsPresentation() {
        const Chart chart = readPlantUml(kPlayerUml);
        QCOMPARE(chart.title, "Player");
        QCOMPARE(arrowsOf(chart),
                 QStringList({"Off > Switched on : power [level > 0] / lit = 1", "Switched on.Idle > Off : quit",
                              "Switched on.Idle : tick / count++", "Off > Switched on.History of Switched on : resume",
                              "Switched on.History of Switched on > Switched on.Idle"}));
        QCOMPARE(chart.states[chart.initial.at(0)].name, "Off");
        QCOMPARE(chart.states[2].entry.at(0).text, "beep()");
    }

    void noBreakSpacesAreSpacesOutsideQuotes() {
        QCOMPARE(arrowsOf(readMermaid("stateDiagram\n\u00A0A\u00A0--> B : go / s =\u00A0\"x\u00A0y\"\n")),
                 QStringList({"A > B : go / s = \"x\u00A0y\""}));
        QCOMPARE(arrowsOf(readCsv("from,event,action,to\nA,go,\"f(1,\u00A02)\",B\n")),
                 QStringList({"A > B : go / f(1, 2)"}));
    }

    void saysWhatABlankTakesFromTheRowAbove() {
        VERIFY_CONTAINS(remarkOutline(readCsv("to,event,from\nB,go,A\n,stop,\nA,back,B\n")),
                        "3: the blank under 'to' is read as 'B'");
    }

    void aBlankLineEndsAContinuedOne() {
        QCOMPARE(arrowsOf(readPlantUml("A -> B : go \\\non\\\n\nB -> A : back\\")),
                 QStringList({"A > B : go on", "B > A : back"}));
    }

    void readsCallsBetweenSlashesAsEvents() {
        const std::string pairs = "stateDiagram\nA --> B : eject()/halt()\nB --> A : play()/spin()\n";
        QCOMPARE(arrowsOf(readMermaid(pairs)), QStringList({"A > B : eject / halt()", "B > A : play / spin()"}));
        const Chart chart = readMermaid(pairs + "B --> C : halt()/eject()/fail()\nC --> A : hello/key/done\n");
        QCOMPARE(arrowsOf(chart),
                 QStringList({"A > B : eject", "B > A : play / spin()", "B > C : halt", "C > A : hello / key/done"}));
        QCOMPARE(chart.transitions[0].events, (std::vector<std::string>{"eject", "halt"}));
        QCOMPARE(chart.transitions[2].events, (std::vector<std::string>{"halt", "eject", "fail"}));
        VERIFY_CONTAINS(remarkOutline(chart), "2: the calls between slashes");
    }

    void readsRegionsWithTheirOwnStarts() {
        const Chart chart = readPlantUml("state P {\n[*] -> A\nA -> B : a\n--\n[*] -> C\nC -> D : c\n}\n");
        QCOMPARE(chart.states[0].kind, ChartState::Kind::Parallel);
        QCOMPARE(arrowsOf(chart),
                 QStringList({"P.P region 1.A > P.P region 1.B : a", "P.P region 2.C > P.P region 2.D : c"}));
        QCOMPARE(chart.states[chart.states[4].initial.at(0)].name, "C");
    }

    void runsForkedBranchesInParallel() {
        const Chart chart =
            readMermaid("stateDiagram\nstate f <<fork>>\nstate j <<join>>\n[*] --> f\nf --> A\nf --> B\n"
                        "A --> j : a\nB --> j : b\nj --> C\n");
        QCOMPARE(arrowsOf(chart), QStringList({"f branches.A branch.A > f branches.A branch.A at j : a",
                                               "f branches.B branch.B > f branches.B branch.B at j : b",
                                               "f branches.A branch.A at j > C [active(\"B at j\")]"}));
    }

    void letsTheTesterCauseWhatTheMachineCannot() {
        const Chart chart = readPlantUml("[*] --> A : / n = 0\nA --> B\nB --> C : [n > 2]\nB --> A : [door is shut]\n"
                                         "C --> A : go\nC --> B : go\n");
        QCOMPARE(arrowsOf(chart), QStringList({"A > B : A to B", "B > C [n > 2]", "B > A : B to A [door is shut]",
                                               "C > A : go [it leads to A]", "C > B : go"}));
        VERIFY_CONTAINS(remarkOutline(chart), "2: this arrow has no event, so the tester causes it");
    }

    void readsMermaidInMarkdown() {
        const Chart chart =
            readMermaid("# Shop\n```mermaid\n---\ntitle: Till\n---\nstateDiagram-v2\n%% a --> b\n"
                        "state c <<choice>>\n[*] --> no-sale:::red\nno-sale-->c: pay / a = 1#59; b = 2\n"
                        "c --> 完了\nc --> no-sale : if a < 0\nnote right of c : hello\n```\nProse.\n");
        QCOMPARE(chart.title, "Till");
        QCOMPARE(arrowsOf(chart),
                 QStringList({"no-sale > c : pay / a = 1; b = 2", "c > 完了 [else]", "c > no-sale [a < 0]"}));
    }

    void expandsSmcDefaultsAndStacks() {
        QCOMPARE(arrowsOf(readSmc(kLockSmc)),
                 QStringList({"Shut > Ask in Shut : Touch", "Shut > Shut : Reset / dim();",
                              "Done in Shut > Open [ok] / dim(); / light();", "Done in Shut > Shut",
                              "Ask in Shut > Done in Shut : Key / ok = n == 7", "Open > Open : Key / buzz();",
                              "Open > Shut : Reset", "Open > Open : Touch / buzz();"}));
    }

    void readsTablesAsSpreadsheetsSaveThem() {
        const QStringList expected{"A > B : go [n > 1] / f(1, 2)", "A > A : go", "B > A : back"};
        QCOMPARE(arrowsOf(readCsv("from,event,guard,action,to\nA,go,n > 1,\"f(1, 2)\",B\nA,go,,,A\nB,back,,,A")),
                 expected);
        const Chart saved =
            readCsv("\xEF\xBB\xBFMy table;;;;\r\n\r\nCurrent State;TRIGGER;Condition;Actions;Next state\r\n"
                    "A;go;[n > 1];f(1, 2);B\r\n;;;;\r\nA;go;-;;A\r\nB;back;;;A\r\n");
        QCOMPARE(arrowsOf(saved), expected);
        QCOMPARE(saved.transitions.back().line, 7);
        QCOMPARE(arrowsOf(readCsv("state,event,guard,next\nA,go,p,B\n,,q,C\n,stop,,A\n")),
                 QStringList({"A > B : go [p]", "A > C : go [q]", "A > A : stop"}));
    }

    void readsEachShapeOfMatrix() {
        const QStringList expected{"A > B : go / ring", "B > A : back"};
        QCOMPARE(arrowsOf(readCsv("Bell\n,go,back\nA,B / ring,-\nB,,A\n")), expected);
        QCOMPARE(arrowsOf(readCsv("event;A;B\ngo;B / ring;\nback;;A\n")), expected);
        QCOMPARE(arrowsOf(readCsv("from/to,A,B\nA,,go / ring\nB,back,\n")), expected);
    }

    void findsTheColumnsOfAListWithoutKnownHeaders() {
        const QStringList expected{"A > B : go", "B > A : back", "B > B : go"};
        for (const char* table :
             {"A,go,B\nB,back,A\nB,go,B", "A;B;go\nB;A;back\nB;B;go\n", "go,A,B\nback,B,A\ngo,B,B\n",
              "Zustand,Ereignis,Folgezustand\nA,go,B\nB,back,A\nB,go,B\n"}) {
            QCOMPARE(arrowsOf(readCsv(table)), expected);
        }
        const Chart ring = readCsv("A,go,B,ring\nB,back,A,hush\n");
        QCOMPARE(arrowsOf(ring), QStringList({"A > B : go / ring", "B > A : back / hush"}));
        VERIFY_CONTAINS(remarkOutline(ring), "1 as source, 2 as event, 3 as target, 4 as output");
    }

    void readsSetsOfTargetsAndOutputsOfStates() {
        const Chart chart = readCsv("state,a,b,output\nP,{P,Q},P,low\nQ,,P,high\n");
        QCOMPARE(arrowsOf(chart), QStringList({"P > P : a [it leads to P]", "P > Q : a", "P > P : b", "Q > P : b"}));
        QCOMPARE(chart.states.at(1).entry.at(0).text, "high");
    }

    void readsTheTablesOfScanners() {
        QCOMPARE(arrowsOf(readCsv("state,{,},/,token\nP,Q,dead,dead,\nQ,dead,dead,dead,OPEN\n")).mid(0, 3),
                 QStringList({"P > Q : {", "P > dead : }", "P > dead : /"}));
        QCOMPARE(arrowsOf(readCsv("state,a,b\n0,[1],-\n1,-,\"[0, 1]\"\n")).size(), 3);
        QCOMPARE(arrowsOf(readCsv("from,button,to\nA,red,B\n")), QStringList{"A > B : red"});
    }

    void readsAFlowchart() {
        const Chart chart =
            readMermaid("```mermaid\ngraph TD; s(( )) --> A[Idle]:::calm\n"
                        "subgraph Work\n  A -- open / n++ --> B([\"Busy (1)\"]) -.->|check| C{n > 2?}\nend\n"
                        "C -->|Yes| D(((Done)))\nC -- no --> A %% again\nA & B ==>|quit| D\n"
                        "style A fill:#fff\n```\n");
        QCOMPARE(arrowsOf(chart),
                 QStringList({"Idle > Busy (1) : open / n++", "Busy (1) > n > 2? : check", "n > 2? > Done [n > 2]",
                              "n > 2? > Idle [!(n > 2)]", "Idle > Done : quit", "Busy (1) > Done : quit"}));
        QCOMPARE(chart.states[chart.initial.at(0)].name, "Idle");
        QCOMPARE(chart.states.back().kind, ChartState::Kind::Final);
    }

    void aSubgraphThatAnArrowEndsAtIsAState() {
        QCOMPARE(arrowsOf(readMermaid("flowchart LR\nOff <-->|key| On\nsubgraph On\nLow -->|up| High\nend\n")),
                 QStringList({"Off > On : key", "On > Off : key", "On.Low > On.High : up"}));
    }

    void straightensTheQuotesOfASpreadsheet() {
        QCOMPARE(readCsv("from,on,guard,to\nA,go,mode == “eco”,B\n").transitions.at(0).guard, "mode == \"eco\"");
    }

    void passesOverAFooter() {
        QCOMPARE(arrowsOf(readCsv("on,from,to\ngo,A,B\nDraft 3\n")), QStringList{"A > B : go"});
    }

    void pointsOutStatesThatLookAlike() {
        VERIFY_CONTAINS(remarkOutline(readCsv("from,on,to\nIdle,go,Busy\nbusy,stop,Idle\n")),
                        "3: 'busy' and 'Busy' look alike");
    }

    void makesAStateFinalWhoseOnlyArrowEnds() {
        const Chart chart = readPlantUml("frame F {\n[*] --> A ' first\nA --> B : go\\n ring()\n}\nB --> [*]\n");
        QCOMPARE(arrowsOf(chart), QStringList{"A > B : go / ring()"});
        QCOMPARE(chart.states.size(), 2U);
        QCOMPARE(chart.states[1].kind, ChartState::Kind::Final);
    }

    void placesAStateAsEachToolDrawsIt() {
        const std::string body = "A --> B : go\nstate C {\n[*] --> D\nB --> D : on\n}\n";
        QCOMPARE(arrowsOf(readPlantUml(body)).back(), "B > C.D : on");
        QCOMPARE(arrowsOf(readMermaid("stateDiagram\n" + body)).back(), "C.B > C.D : on");
    }

    void readsSlimBlocks() {
        const Chart chart =
            readSlim("State:\n\tname=S1\nTransition:\n\tname=T1\n\tsrc=START\n\ttgt=S1\n\tevent=Card(pin)\n"
                     "\tcond=\n\taction=write(pin)\nTransition:\n\tname=T2\n\tsrc=S1\n\ttgt=START\n"
                     "\tevent=\n\tcond=pin==1\n");
        QCOMPARE(arrowsOf(chart), QStringList({"START > S1 : Card / write(pin)", "S1 > START : T2 [pin==1]"}));
        QCOMPARE(chart.states[chart.initial.at(0)].name, "START");
        QCOMPARE(chart.variables.at(0).name, "pin");
    }

    void refusesWithTheLine() {
        VERIFY_CONTAINS(refusalBy(readPlantUml, "@startuml\nA --> B\n"), "line 2: the file ends before");
        VERIFY_CONTAINS(refusalBy(readPlantUml, "A --> B\nstate C {\n"), "line 2: the '{'");
        VERIFY_CONTAINS(refusalBy(readPlantUml, "A --> B\nparticipant Bob\n"), "line 2: expected a state");
        VERIFY_CONTAINS(refusalBy(readPlantUml, "' caf\xE9\nA --> caf\xE9 : go\n"), "line 2: this is not UTF-8");
        VERIFY_CONTAINS(refusalBy(readMermaid, "pie\nA : 3\n"), "no Mermaid state diagram");
        VERIFY_CONTAINS(refusalBy(readMermaid, "graph LR\nA --> B\nB -->|go|"), "line 3: this arrow has no box");
        VERIFY_CONTAINS(refusalBy(readMermaid, "graph LR\nsubgraph G\nA --> B\n"), "line 2: this subgraph");
        VERIFY_CONTAINS(refusalBy(readCsv, "from,on,to\nA,go,B\nB,ba"), "line 3: the file ends");
        VERIFY_CONTAINS(refusalBy(readCsv, "from,on,to\nA,go,B\nB,back\n"), "line 3: the file ends");
        VERIFY_CONTAINS(refusalBy(readCsv, "from,on,to\nA,go,B\nB,back,"), "line 3: the file ends");
        VERIFY_CONTAINS(refusalBy(readCsv, "state,go,back\nA,B,A\nB,B"), "line 3: the file ends");
        VERIFY_CONTAINS(refusalBy(readCsv, "state,go,back\nA,B,A\nB,C,A,x\nC,C,B\n"), "line 3: this row has more");
        VERIFY_CONTAINS(refusalBy(readMermaid, "stateDiagram\nA -->\n"), "line 2: the arrow");
        VERIFY_CONTAINS(refusalBy(readSmc, "%start M::A\n%map M\n%%\nA { go B {} }\n%%"),
                        "line 4: there is no state 'B'");
        VERIFY_CONTAINS(refusalBy(readSmc, "%start M::A\n%map M\n%%\nA { go push(A) {} }\n%%"), "line 4: the push");
        VERIFY_CONTAINS(refusalBy(readCsv, "from,to\nA,B\nB,\"C\n"), "line 3: the quote");
        VERIFY_CONTAINS(refusalBy(readCsv, "city,people\nOslo,7\nBern,1\n"), "line 1: expected headers");
        VERIFY_CONTAINS(refusalBy(readSlim, "Transition:\n name=T1\n src=A\n"),
                        "line 1: this transition has no 'tgt='");
        std::string deep;
        for (int i = 0; i < 200; ++i) {
            deep += "state S" + std::to_string(i) + " {\n";
        }
        VERIFY_CONTAINS(refusalBy(readPlantUml, deep), "nested more than");
    }

    void refusesEveryTruncation() {
        for (std::size_t size = 0; size + 1 < kPlayerUml.size(); ++size) {
            VERIFY_CONTAINS(refusalBy(readPlantUml, kPlayerUml.substr(0, size)), "line ");
        }
        for (std::size_t size = 0; size + 1 < kLockSmc.size(); ++size) {
            VERIFY_CONTAINS(refusalBy(readSmc, kLockSmc.substr(0, size)), "line ");
        }
    }
};

PATHFRONT_SUITE(TextFormatsTest)

} // namespace pathfront

#include "text_formats_test.moc"
