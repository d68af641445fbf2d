import { contract } from './contract/contract.suite';

contract('embedded');
