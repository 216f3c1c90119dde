<?php
function show(...$values) { echo json_encode($values), "\n"; }
function both(&$one, &$other) { global $third; $one = 1; return [$other, $third]; }
$third = 0;
show(both($third, $third), $third);
function &same(&$array) { return $array; }
$list = [1];
same($list)[] = 2;
show($list);

function leave() {
    try {
        try { return 1; } catch (Exception $e) { echo 'not here'; } finally { throw new Exception('late'); }
    } catch (Exception $e) {
        return $e->getMessage();
    }
}
show(leave());
try {
    try { throw new Exception('first'); } finally { throw new Exception('second'); }
} catch (Exception $e) {
    show($e->getMessage(), $e->getPrevious()->getMessage());
}
function guarded() { try { yield 1; yield 2; } catch (Exception $e) { echo 'inner'; } finally { echo 'finally '; } }
try { foreach (guarded() as $value) throw new Exception; } catch (Exception $e) { echo "outer\n"; }
foreach (guarded() as $value) break;
function nothing() { return 'result'; yield; }
show(nothing()->getReturn());

$round = 0;
again:
echo $round;
if (++$round < 3) goto again;

function scope($mode) {
    $a = 'old';
    $count = extract(['a' => 1, 'b' => 2, 'no name' => 3, 4 => 4], $mode, 'p');
    $set = array_diff_key(get_defined_vars(), ['mode' => 0]);
    ksort($set);
    return $set;
}
show(...array_map('scope', range(EXTR_OVERWRITE, EXTR_IF_EXISTS)));
