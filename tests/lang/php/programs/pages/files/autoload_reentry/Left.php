<?php
class Left extends Base {
    use Sized;
    function describe() { return "<p>$this->a $this->f $this->height</p>"; }
}
