<?php
class Right extends Base {
    function describe() { return "<b>$this->e</b>"; }
}
