<?php
// request: a=1
// request: a=2
// request: a=3
// never: <try><ok><nf><fin></div>
// never: <try><nf></div>
class NotFound extends RuntimeException {}
class Denied extends LogicException { function html() { return '<denied>'; } }
function load($a) { if ($a === '1') throw new NotFound('<nf>'); if ($a === '2') throw new Denied('<lost>');
    return '<ok>'; }
try { echo '<try>'; echo load($_GET['a']); }
catch (NotFound $e) { echo $e->getMessage(); } catch (Denied | TypeError $e) { echo $e->html(); }
finally { echo '<fin>'; }
echo '</div>';
try { throw new Exception('x', 3, new Error('<prev>')); echo '<dead1>'; }
catch (InvalidArgumentException) { echo '<dead2>'; }
catch (Throwable $t) { echo $t->getPrevious()->getMessage(), $t->getCode(); }
function fin() { try { return '<lost2>'; } finally { return '<over>'; } } echo fin();
try { echo '<safe>'; } catch (Exception $e) { echo '<dead3>'; }
