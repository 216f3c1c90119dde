<?php
// request: a=0
// request: a=2
try { echo intdiv(4, (int)$_GET['a']); } catch (DivisionByZeroError $e) { echo '<div0>'; }
try { echo 4 % (int)$_GET['a']; } catch (DivisionByZeroError $e) { echo '<mod0>'; }
try { echo match ($_GET['a']) { '0' => '<zero>' }; } catch (\UnhandledMatchError $e) { echo '<unhandled>'; }
try { $n = null; $n->foo(); echo '<dead>'; } catch (Error $e) { echo '<null>'; }
function t(int $x) { return '<int>'; }
try { echo t($_GET['a'] ? 1 : []); } catch (TypeError $e) { echo '<type>'; }
try { json_decode('{', false, 512, JSON_THROW_ON_ERROR); echo '<dead2>'; }
    catch (JsonException $e) { echo '<json>'; }
enum E: int { case A = 0; } try { E::from((int)$_GET['a']); echo '<case>'; }
catch (ValueError $e) { echo '<value>'; }
