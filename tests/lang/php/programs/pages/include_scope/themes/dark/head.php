<dark><?php
