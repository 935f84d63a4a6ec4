"""The labels that answers and printouts put before their states."""

import re

from ninegrid.parsing.lines import NUMBER_PATTERN

CHILD_PATTERN = (
    r"open(?:[ _]?(?:list|table|set|表))?|frontier|fringe|queue|stack|child(?:ren)?|successors?|neighbou?rs?"
    r"|generat(?:e|ed|es|ing)|push(?:ed|ing)?|add(?:ed|ing)?|enqueu(?:e|ed|ing)|insert(?:ed|ing)?"
    r"|子[节结]点|后继(?:[节结]点)?|生成|入队|入栈|加入"
)
STEP_PATTERN = (
    r"closed?(?:[ _]?(?:list|table|set|表))?|closing|expan(?:d|ded|ds|ding|sion)|visit(?:ed|ing)?"
    r"|pop(?:ped|ping)?|dequeu(?:e|ed|ing)|select(?:ed|ing)?|current|explor(?:e|ed|ing)"
    r"|扩展|访问|取出|出队|出栈|当前"
)
PATH_PATTERN = r"path|route|solution|路径|路线"
START_PATTERN = r"start|initial|初始|起始"
GOAL_PATTERN = r"goal|target|目标"
OTHER_PATTERN = r"found|reached|nodes?|states?|order|forward|backward|找到|[节结]点|状态|顺序"
CHILD_LABEL = re.compile(
    r"(?<!from )(?<!in )(?<!of )(?<!from the )(?<!in the )(?<![a-z从])"
    rf"(?:{CHILD_PATTERN})(?: nodes?| states?)?(?: ?\d+ ?:)?\W*$",
    re.I,
)
LABEL_WORD = re.compile(
    rf"(?:{CHILD_PATTERN}|{STEP_PATTERN}|{PATH_PATTERN}|{START_PATTERN}"
    rf"|{GOAL_PATTERN}|{OTHER_PATTERN})(?![a-z\d]) *:?",
    re.I,
)
ITERATION_LABEL = re.compile(
    rf"""(?<![a-z])(?:
        (?:(?:(?:f|depth|cost)[ _-]?)?(?:bound|limit|threshold|cutoff)|depth|界限|阈值|深度(?:界限|限制)?)
        [ ]*[=:≤<为]*[ ]*(?P<bound>{NUMBER_PATTERN})[ ]*:?
        | [a-z][ ]*[=≤<]+[ ]*{NUMBER_PATTERN}[ ]*:                       # "d=2:" or "f ≤ 4:"
        | (?:iteration|round|pass)[ ]*\d+[ ]*:? | 第[ ]*\d+[ ]*次(?:迭代)?:?
    )""",
    re.I | re.VERBOSE,
)
